"""Sliders in a real kernel. The tests move them as the editor would."""

import nbformat
from nbclient import NotebookClient

SET_UP = """
import ipywidgets, matplotlib.pyplot as plt
from jointlab.show import sliders

made = []
ipywidgets.Widget.on_widget_constructed(made.append)

def draw(width):
    if width == 3:
        return print("Nothing to draw.")
    plt.figure(figsize=(12 / (4 - width), 1)).add_subplot()

sliders(draw, width=(1, 4, 1, 1))
(slider,) = [widget for widget in made if isinstance(widget, ipywidgets.IntSlider)]
"""


def shown_after(*values):
    sources = [SET_UP, *(f"slider.value = {value}" for value in values)]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    first, *moves = NotebookClient(notebook, timeout=60).execute().cells
    assert not any(cell.outputs for cell in moves)
    _, picture = first.outputs
    return picture.data


def test_a_move_replaces_the_picture_even_after_an_error():
    assert shown_after()["image/png"] != shown_after(4, 2)["image/png"]


def test_text_or_an_error_stands_in_for_a_picture():
    assert shown_after(3) == {"text/plain": "Nothing to draw.\n"}
    assert shown_after(4)["text/plain"].startswith("ZeroDivisionError")
