"""Turns Matplotlib artists into the dataclasses of `drawing`, without rendering them."""
