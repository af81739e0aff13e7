"""What several of this homework's hidden tests share."""
