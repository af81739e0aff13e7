"""Plain data: the course, its settings, a student's work and its result."""
