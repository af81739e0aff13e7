"""Grades a class in Docker or Podman, where student code cannot be confined natively."""
