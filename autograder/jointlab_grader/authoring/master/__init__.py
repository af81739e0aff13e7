"""Reads a master, applies its settings, and completes it for `otter assign`."""
