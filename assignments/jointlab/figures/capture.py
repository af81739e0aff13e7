"""Calls a student's plotting function, and gives back what it drew as data or as a picture."""

import io
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageOps

from jointlab.figures.drawing import Drawing, Panel
from jointlab.figures.reader.figure import read_figure
from jointlab.figures.stage import perform

WIDTH = 700  # of a picture, in pixels
BORDER = 8
MOST_FIGURES = 24  # in a picture


class ReaderFault(Exception):
    """Our reading of a figure failed. It says nothing about the function that drew it."""


def read_plot(function: Callable[..., object], args: Sequence[Any]) -> Drawing:
    """What `function(*args)` draws. Nothing is rendered, shown, saved or left open.

    The function's own exceptions pass through. A failure of ours is a ReaderFault.
    """
    failures: list[tuple[Figure, Exception]] = []

    def look(figure: Figure) -> list[Panel]:
        try:
            return read_figure(figure)
        except Exception as error:  # this runs inside `plt.show()`, where it could be caught
            failures.append((figure, error))
            return []

    figures, unread = perform(function, args, look, render=False)
    for figure, error in failures:
        _render(figure)  # if Matplotlib cannot draw it either, that error is the function's own
        raise ReaderFault(f"a figure could not be read: {error!r}") from error
    panels = (
        replace(panel, figure=number) for number, panels in enumerate(figures) for panel in panels
    )
    return Drawing(tuple(panels), tuple(unread))


def picture(function: Callable[..., object], args: Sequence[Any]) -> bytes:
    """What `function(*args)` draws, as one small PNG. Several figures are tiled."""
    turns = count()
    rendered, _ = perform(
        function,
        args,
        lambda figure: _render(figure) if next(turns) < MOST_FIGURES else None,
        render=True,
    )
    tiles = [tile for tile in rendered if tile] or [Image.new("RGB", (200, 100), "white")]
    columns = math.ceil(math.sqrt(len(tiles)))
    for tile in tiles:
        tile.thumbnail((WIDTH // columns + 2 * BORDER,) * 2)
    width, height = max(tile.width for tile in tiles), max(tile.height for tile in tiles)
    sheet = Image.new("RGB", (width * columns, height * math.ceil(len(tiles) / columns)), "white")
    for number, tile in enumerate(tiles):
        sheet.paste(tile, (number % columns * width, number // columns * height))
    png = io.BytesIO()
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(png, "PNG", compress_level=3)
    return png.getvalue()


def _render(figure: Figure) -> Image.Image:
    canvas, dpi = figure.canvas, figure.dpi
    # Below about 10 dots per inch, text is too small for the font library to draw.
    figure.set_dpi(min(100, max(10, WIDTH / max(figure.get_size_inches()))))
    try:
        agg = FigureCanvasAgg(figure)
        agg.draw()
        image = Image.frombuffer("RGBA", agg.get_width_height(), bytes(agg.buffer_rgba()))
    finally:
        figure.set_canvas(canvas)
        figure.set_dpi(dpi)
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    return ImageOps.expand(flat.crop(ImageOps.invert(flat).getbbox()), border=BORDER, fill="white")
