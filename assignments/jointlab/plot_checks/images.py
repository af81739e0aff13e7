"""Pixels' marginal distributions, one pixel's correlations, and an error against k."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from jointlab.figures import expect
from jointlab.figures.drawing import Drawing, Floats
from jointlab.figures.expect import Slip, keys
from jointlab.figures.expect.verdicts import Flawed
from jointlab.verdict import WrongAnswer

ENDS_LEFT_OUT = Slip(
    lambda ink: [ink[ink > 0], ink[ink < 16], ink[(ink > 0) & (ink < 16)]],
    "values-left-out",
    "The images in which a pixel is blank, or full, are not counted.",
    "Ink runs from 0 to 16 inclusive, which is 17 values. Check where your bins end.",
)
ROOT = Slip(np.sqrt, "root-taken", "The plot shows the errors' roots.", "Draw them as given.")


def _marginal(index: int, drawing: Drawing, X: Floats, pixels: Sequence[int]) -> list[Any]:
    pooled = "pixels-pooled", "The pixels are counted together.", "Draw each one separately."
    row = "rows-for-pixels", "The plot counts within one image.", "A pixel is `X[:, pixel]`."
    other = "wrong-pixel", "The plot shows other pixels.", "Index `X` with the entries of `pixels`."
    slips = [
        ENDS_LEFT_OUT,
        Slip(lambda _: X[:, pixels], *pooled, near=False),
        Slip(lambda _: X[pixels[index]], *row, near=False),
        Slip(lambda _: list(np.delete(X, pixels, axis=1).T), *other, near=False),
    ]
    shows = partial(expect.distribution, drawing, leeway=0, units=(1, 1 / 16))
    parts = [partial(shows, X[:, pixel], "a pixel of `X`", slips=slips) for pixel in pixels]
    problem = "Not every pixel in `pixels` has its distribution drawn."
    advice = "Draw inside a loop over all of `pixels`. If each has a panel, make `len(pixels)`."
    return expect.part(parts, index, "missing-pixels", problem, advice)


def shows_marginals(drawing: Drawing, X: Floats, pixels: Sequence[int]) -> None:
    for index in range(len(pixels)):
        _marginal(index, drawing, X, pixels)


def names_pixels(drawing: Drawing, X: Floats, pixels: Sequence[int]) -> None:
    shown = {}
    for index, pixel in enumerate(pixels):
        with suppress(WrongAnswer):
            shown[pixel] = expect.roughly(_marginal, index, drawing, X, pixels)
    if not shown:
        shows_marginals(drawing, X, pixels)
    expect.names(drawing, shown, _names)


def _names(words: str, pixel: int) -> bool:
    """Whether the words give the pixel's number, or its row and column."""
    row, column = divmod(int(pixel), 8)
    return bool(re.search(rf"(?<![\d.])0*({pixel}|{row}[^\d.]+{column})(\.0)?(?!\.?\d)", words))


def shows_correlations(drawing: Drawing, correlation: Floats, pixel: int) -> list[Any]:
    maps = correlation.reshape(-1, 8, 8)
    wanted = maps[[pixel]]
    wanted.flat[pixel] = np.nan  # always 1, so it may be blanked or singled out
    shown = [image.values for panel in drawing.plots for image in panel.images]
    if shown and all(v.shape == (64, 64) and np.allclose(v, v.T, equal_nan=True) for v in shown):
        advice = "Take the one row that belongs to `pixel`, and fold it into 8 × 8."
        raise WrongAnswer("whole-matrix", "The plot shows the whole 64 × 64 matrix.", advice)
    advice = "Pixels are numbered from 0, so `pixel` is the index of its row as it stands."
    other = Slip(lambda _: maps, "wrong-pixel", "The map belongs to another pixel.", advice)
    return expect.images(drawing, wanted, "the row of `correlation`", signed=True, slips=[other])


def has_a_key(drawing: Drawing, correlation: Floats, pixel: int) -> None:
    found = expect.roughly(shows_correlations, drawing, correlation, pixel)
    with suppress(Flawed):  # a bar cannot be true to a flawed map, which is charged already
        if keys.bars_beside(drawing, found):
            shows_correlations(drawing, correlation, pixel)
        expect.color_bar(drawing, found)
    title = found[0].panel.title
    if re.search(r"pixel[ #=(]*\d", title, re.I) and not _names(title, pixel):
        raise keys.untrue("The title", "the number in `pixel`")


def shows_errors(drawing: Drawing, ks: Floats, errors: Floats) -> list[Any]:
    return expect.sequence(drawing, errors, "`errors`", at=ks, slips=[ROOT])


def error_labels(drawing: Drawing, ks: Floats, errors: Floats) -> None:
    found = expect.roughly(shows_errors, drawing, ks, errors)
    words = r"\bk\b|component|\bpcs?\b", "err|mse|loss"
    expect.labels(found, *(() if found[0].sideways else words))  # swapped axes are charged once
