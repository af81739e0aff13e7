"""Finds pairs of notebooks that share more than chance explains. It never changes a mark."""
