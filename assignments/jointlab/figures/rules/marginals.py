"""The distribution of each listed pixel, whose values are whole numbers from 0 to 16.

Any bins, any smoothing and any unit of height will do, so no one picture is expected. A profile is
held against the pixel's tally: it must add up neighbouring counts exactly, or blur them.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from jointlab.figures.drawing import Drawing, Floats
from jointlab.figures.rules import common
from jointlab.figures.rules.pixel_names import require_names
from jointlab.figures.rules.profiles import LEAST_PLACES, Profile, profiles_in
from jointlab.verdict import WrongAnswer

INKS = np.arange(17.0)
BANDWIDTHS = np.geomspace(0.1, 4, 48)
SMOOTH_PLACES = 12  # with fewer, a blurred tally could fit by chance
MOST_PLACES = 60  # of a curve, that are compared
MISFIT = 0.08  # of a curve, relative to its size: room for other kernels and for rounding


def shows_marginals(drawing: Drawing, X: Floats, pixels: Sequence[int]) -> None:
    shown, whole = _read(drawing, X, pixels)
    if not whole:
        raise WrongAnswer(
            "values-left-out",
            "The images in which a pixel is blank, or full, are not counted.",
            "Ink runs from 0 to 16 inclusive, which is 17 values. Check where your bins end.",
        )
    if not all(shown):
        raise WrongAnswer(
            "missing-pixels",
            "Not every pixel in `pixels` has its distribution drawn.",
            "Loop over all of `pixels`, and draw inside the loop. If each has a panel, make "
            "`len(pixels)` of them.",
        )
    if not all(any(profile.seen for profile in profiles) for profiles in shown):
        raise WrongAnswer(
            "cut-off",
            "A distribution is drawn, but much of it lies outside the axis limits.",
            "Let Matplotlib choose the limits.",
        )


def names_pixels(drawing: Drawing, X: Floats, pixels: Sequence[int]) -> None:
    require_names(drawing, dict(zip(pixels, _read(drawing, X, pixels)[0], strict=True)))


def _read(drawing: Drawing, X: Floats, pixels: Sequence[int]) -> tuple[list[list[Profile]], bool]:
    """Where each pixel is shown, and whether with all its values. Raises if none is shown."""
    profiles = profiles_in(common.plots_in(drawing))
    tallies = [_tally(X[:, pixel]) for pixel in pixels]
    whole = [[p for p in profiles if _is_histogram(p, tally)] for tally in tallies]
    if all(whole):
        return whole, True
    cut = [
        found or [p for p in profiles if any(_is_histogram(p, part) for part in _ends_cut(tally))]
        for found, tally in zip(whole, tallies, strict=True)
    ]
    if cut != whole:
        return cut, False
    smooth = [
        found or [p for p in profiles if _is_blurred(p, tally)]
        for found, tally in zip(whole, tallies, strict=True)
    ]
    if any(smooth):
        return smooth, True
    raise _diagnosis(profiles, X, pixels)


def _diagnosis(profiles: Sequence[Profile], X: Floats, pixels: Sequence[int]) -> WrongAnswer:
    listed = X[:, list(pixels)]
    if _any_histogram(profiles, [_tally(listed)]):
        return WrongAnswer(
            "pixels-pooled",
            "The values of all the listed pixels are counted together.",
            "Draw a separate distribution for each pixel.",
        )
    if _any_histogram(profiles, (_tally(X[pixel]) for pixel in pixels if pixel < len(X))):
        return WrongAnswer(
            "rows-for-pixels",
            "The plot shows the values within one image.",
            "A row of `X` is an image. A pixel is a column, `X[:, pixel]`.",
        )
    if _any_histogram(profiles, map(_tally, X.T)):
        return WrongAnswer(
            "wrong-pixel",
            "The plot shows other pixels than those in `pixels`.",
            "Index `X` with the entries of `pixels`, not with their positions in the list.",
        )
    if any(np.array_equal(p.heights, column) for p in profiles for column in listed.T):
        return WrongAnswer(
            "values-not-counted",
            "The plot shows a pixel's ink image by image.",
            "A distribution shows how often each amount of ink occurs, as a histogram does.",
        )
    if any(
        _counts_in_order(p, _tally(column)) is not None for p in profiles for column in listed.T
    ):
        return WrongAnswer(
            "not-against-ink",
            "The counts are right, but they do not stand over the amounts of ink that they count.",
            "Give the ink values, or the centres of the bins, as the positions.",
        )
    if any(len(p.places) > 4 and (p.heights >= 0).all() and not p.panel.images for p in profiles):
        return common.other_data("X")
    return common.unrelated(
        "X", "Draw how often each amount of ink occurs, for example as a histogram of 17 bins."
    )


def _tally(values: Floats) -> Floats:
    """How often each amount of ink occurs."""
    return np.bincount(values.astype(int).ravel(), minlength=len(INKS)).astype(float)


def _ends_cut(tally: Floats) -> list[Floats]:
    """The tally without its blank values, without its full ones, and without both."""
    return [tally * (low <= INKS) * (high >= INKS) for low, high in ((1, 16), (0, 15), (1, 15))]


def _any_histogram(profiles: Sequence[Profile], tallies: Iterable[Floats]) -> bool:
    return any(_is_histogram(profile, tally) for tally in tallies for profile in profiles)


def _is_histogram(profile: Profile, tally: Floats) -> bool:
    """Whether it counts the values in some bins, each of which stands near what it counts."""
    counts = _counts_in_order(profile, tally)
    if counts is None:
        return False
    filled = np.flatnonzero(counts)
    starts = (np.cumsum(counts) - counts)[filled]
    means = np.add.reduceat(np.repeat(INKS, tally.astype(int)), starts.astype(int)) / counts[filled]
    gaps = np.diff(profile.places)
    reach = np.maximum(np.append(gaps, 0), np.append(0, gaps))[filled]
    return any(
        (abs(profile.places[filled] - means / unit) <= 1.01 * np.maximum(reach, 0.5 / unit)).all()
        for unit in (1, INKS[-1])  # ink may be given as a fraction of full
    )


def _counts_in_order(profile: Profile, tally: Floats) -> Floats | None:
    """The profile as counts, if each is a sum of neighbouring entries of the tally."""
    heights, running = profile.heights, np.cumsum(tally)
    for shares in heights, np.diff(heights, prepend=0):  # the second, if it is cumulative
        if shares.min() < -1e-9 or shares.sum() <= 0:
            continue
        scaled = shares * (running[-1] / shares.sum())
        counts = scaled.round()
        if (
            abs(scaled - counts).max() < 0.02
            and np.count_nonzero(counts) >= min(LEAST_PLACES, len(np.flatnonzero(tally)))
            and set(np.cumsum(counts)) <= {0, *running}
        ):
            return np.asarray(counts)
    return None


def _is_blurred(profile: Profile, tally: Floats) -> bool:
    """Whether it is in proportion to a kernel density estimate, of any bandwidth."""
    present = INKS[tally > 0]
    spans = profile.places[0] <= present[0] + 0.6 and profile.places[-1] >= present[-1] - 0.6
    near = np.flatnonzero(abs(profile.places - INKS.mean()) < 1.5 * INKS.mean())
    if not spans or len(near) < SMOOTH_PLACES:
        return False
    near = near[:: len(near) // MOST_PLACES + 1]
    places, heights = profile.places[near], profile.heights[near]
    exponents = (places[:, None] - INKS) ** 2 / (2 * BANDWIDTHS[:, None, None] ** 2)
    curves = np.exp(-exponents.clip(max=50)) @ tally
    sizes = np.linalg.norm(curves, axis=1) * np.linalg.norm(heights)
    return bool((curves @ heights > np.sqrt(1 - MISFIT**2) * sizes).any())
