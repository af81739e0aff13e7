"""Sliders, and a picture that follows them."""

__lazy_modules__ = ["ipywidgets"]  # the grader shows no slider

import base64
import html
import inspect
import io
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from jointlab.advice import describe
from jointlab.show.gallery import figures_to

_CAPTION_HEIGHT, _FONT_SIZE, _MARGIN = 26, 14, 8  # in pixels


def sliders(draw: Callable[..., Any], **ranges: tuple[float, float, float, float]) -> None:
    """Calls `draw` whenever a slider moves. Each range is (low, high, step, starting value).

    The picture is an Image widget, so that a reloaded page gets it from the kernel together with
    the sliders. An updated display would be cut off by a reload, and an Output widget, which
    `interact` uses, sometimes hangs nbclient, and so `otter run` and nbconvert.
    """
    controls = {name: _slider(name, *numbers) for name, numbers in ranges.items()}
    plt.show()  # what the cell has drawn so far belongs above the sliders
    picture = ipywidgets.Image(format="png", layout={"align_self": "flex-start"})
    printed = ipywidgets.HTML()

    def redraw(draw_or_fail: Callable[..., Any]) -> None:
        values = {name: control.value for name, control in controls.items()}
        figures: list[bytes] = []
        with redirect_stdout(io.StringIO()) as text, figures_to(figures.append):
            draw_or_fail(**values)
        picture.value = _sheet(_caption(draw, values), figures)
        printed.value = f"<pre>{html.escape(text.getvalue())}</pre>" if text.getvalue() else ""

    def on_move(change: object) -> None:
        try:
            redraw(draw)
        except Exception as error:  # otherwise only the editor's log would have it
            problem = describe(error)
            redraw(lambda **_: print(f"No picture for these values: {problem}"))

    redraw(draw)
    for control in controls.values():
        control.observe(on_move, "value")
    box = ipywidgets.VBox([*controls.values(), picture, printed])
    view = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}
    # A viewer without widgets takes the first picture instead.
    still = base64.b64encode(picture.value).decode()
    forms = {"application/vnd.jupyter.widget-view+json": view, "image/png": still}
    display({**forms, "text/plain": "Run this cell to get its sliders."}, raw=True)


def _slider(name: str, low: float, high: float, step: float, start: float) -> Any:
    kind, digits = ipywidgets.FloatSlider, ".3f" if step < 0.01 else ".2f"
    if isinstance(step, int):
        kind, digits = ipywidgets.IntSlider, "d"
    return kind(
        description=name,
        value=start,
        min=low,
        max=high,
        step=step,
        readout_format=digits,
        continuous_update=False,
    )


def _caption(draw: Callable[..., Any], values: dict[str, float]) -> str:
    """Every parameter of the picture, with those that no slider sets."""
    call = inspect.signature(draw).bind(**values)
    call.apply_defaults()
    parameters = {**call.arguments, **values}
    # Adding 0 turns the −0 that rounding may leave into 0.
    return ",   ".join(
        f"{name} = {round(value, 6) + 0:g}"
        for name, value in parameters.items()
        if isinstance(value, int | float)
    )


def _sheet(caption: str, figures: list[bytes]) -> bytes:
    """One PNG, with the caption at the top and the figures below one another."""
    font = ImageFont.truetype(str(findfont("DejaVu Sans")), _FONT_SIZE)
    images = [Image.open(io.BytesIO(png)).convert("RGBA") for png in figures]
    width = max([int(font.getlength(caption)) + 2 * _MARGIN, *(image.width for image in images)])
    height = _CAPTION_HEIGHT + sum(image.height for image in images)
    sheet = Image.new("RGB", (width, height), "white")
    ImageDraw.Draw(sheet).text((_MARGIN, _MARGIN / 2), caption, fill="black", font=font)
    top = _CAPTION_HEIGHT
    for image in images:
        sheet.paste(image, (0, top), mask=image)
        top += image.height
    png = io.BytesIO()
    sheet.save(png, "PNG")
    return png.getvalue()
