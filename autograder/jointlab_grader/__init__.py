"""Builds, grades and releases the homeworks. For staff only: it holds the answers."""
