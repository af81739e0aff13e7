"""What several of this homework's hidden tests have in common."""
