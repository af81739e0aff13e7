"""Plots read as data: `capture` makes a `drawing.Drawing`, and `rules` judge it."""
