"""Small images: each in a panel of its own, enlarged, or as tiles of a mosaic.

An image is recognised by correlation, so its colour map and scale do not matter.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from jointlab.figures.drawing import Drawing, Floats, Image, Ints, Panel
from jointlab.figures.expect import verdicts
from jointlab.figures.expect.verdicts import Flawed, Found, Slip, Slips
from jointlab.figures.foreign import Unreadable

SAME = 0.999  # a correlation that tells even the most alike digits apart
ALIKE = 0.98  # enough after smoothing, or where the values are read back from colours
RELATED = 0.7  # enough, if light and dark are also in the same order
RUNNERS_UP = 8  # fits tested for that order
LEAST_CONTRAST = 0.08  # of the colour scale
MOST_WINDOWS = 20_000  # searched in one drawing

# Whether an image is transposed, and which way its rows and its columns then run.
TURNS = [(t, down, across) for across in (1, -1) for down in (1, -1) for t in (False, True)]
UPRIGHT, TRANSPOSED, UPSIDE_DOWN = range(3)
SIGNS_LOST = Slip(
    np.abs,
    "signs-lost",
    "The plot shows the size of each entry, but not its sign.",
    "Leave out `abs` or the square: which entries have opposite signs is part of the pattern.",
)


@dataclass(frozen=True, eq=False)
class Tile(Found):
    """A part of an image on screen, or all of it, that shows one of the images sought."""

    image: Image
    values: Floats  # as seen, with NaN for blank cells
    wanted: Floats  # the image sought, turned as it is shown
    index: int  # which of the images sought
    turn: int  # an index into TURNS
    sign: int  # -1 if its values fall where the image's rise; 0 for RGB, where that is unknown
    corner: tuple[int, int]  # the row and column at which it starts in the whole image
    whole: tuple[int, ...]  # the shape of the whole image, in the tile's cells

    @cached_property
    def place(self) -> Floats:
        """The x and y of its centre, its width and its height, as fractions of the figure."""
        (left, bottom, right, top), extent = self.panel.box, np.array(self.image.extent)
        x0, x1 = left + (right - left) * self.panel.x.fraction(extent[::2])
        y0, y1 = bottom + (top - bottom) * self.panel.y.fraction(extent[1::2])
        cell, shape = np.array([y1 - y0, x1 - x0]) / self.whole, np.array(self.values.shape)
        (down, across), (height, width) = (self.corner + shape / 2) * cell, shape * cell
        return np.array([x0 + across, y1 - down, width, height])

    @cached_property
    @np.errstate(all="ignore")
    def is_legible(self) -> bool:
        """Whether its colour limits let it be seen."""
        (low, high), wanted = sorted(self.image.color_limits), self.wanted.ravel()
        shown = np.where(np.isfinite(self.values), self.values, 0).clip(low, high).ravel()
        faint = not self.image.is_rgb and np.ptp(shown) < LEAST_CONTRAST * (high - low)
        sides = wanted < -1e-9, wanted > 1e-9
        has_both_signs = all(side.mean() > 0.1 for side in sides)
        lost_a_sign = has_both_signs and not all(np.ptp(shown[side]) for side in sides)
        known = np.isfinite(wanted)
        kept = abs(np.corrcoef(shown[known], wanted[known]).item(0, 1))
        has_greys = len(set(shown.tolist())) >= min(3, len(set(wanted[known].tolist())))
        return not faint and not lost_a_sign and has_greys and kept >= RELATED


def images(
    drawing: Drawing, wanted: Floats, name: str, *, signed: bool = False, slips: Slips = ()
) -> list[Tile]:
    """A tile for each of the (n, rows, columns) images, in any colours. NaN cells are ignored.

    They may run along the rows of a grid or down its columns. Unless `signed`, negatives count too.
    """
    panels, shape, slips = drawing.plots, wanted.shape[1:], [SIGNS_LOST, *slips]
    found = verdicts.search(lambda w: _find(drawing, np.float64(w).tobytes(), shape), wanted, slips)
    shown = [i.values for panel in panels for i in panel.images if min(i.values.shape) >= shape[0]]
    # A plot of many other images may happen to hold a few of these.
    count = max([len(shown), *(np.prod(tile.whole) / wanted[0].size for tile in found)])
    if not found or len(found) < min(count, len(wanted)) / 3:
        how = f"Give `imshow` an array of shape {shape} for each image."
        if not found and _is_misshapen(panels, wanted):
            raise verdicts.Absent("wrong-shape", "The right numbers are folded wrongly.", how)
        if any(contour.filled for panel in panels for contour in panel.contours):
            raise Unreadable("filled contours as an image")
        raise verdicts.absent(drawing, *verdicts.not_shown(name, how, bool(shown)))
    ranked = sorted(found, key=lambda t: (t.turn != UPRIGHT, not t.is_legible, t.sign < 0))
    best = sorted({tile.index: tile for tile in ranked[::-1]}.values(), key=lambda tile: tile.index)
    if len(best) < len(wanted) <= len({(tile.panel.figure, *tile.place) for tile in found}):
        problem = f"Some of {name} are drawn more than once, and others not at all."
        advice = "Check the index. Row `i` and column `j` of a grid hold number `i * columns + j`."
        raise Flawed(best, "repeated-images", problem, advice)
    if len(best) < len(wanted):
        advice = "Make room for all, rounding the number of rows up, and give each its own panel."
        raise Flawed(best, "missing-images", f"Not all of {name} can be seen.", advice)
    if hint := next(_flaws(best, signed), None):
        raise Flawed(best, *hint)
    return best


def _flaws(shown: list[Tile], signed: bool) -> Iterator[verdicts.Hint]:
    turns, (rows, columns) = {tile.turn for tile in shown}, grid(shown)
    if TRANSPOSED in turns:
        advice = 'Leave out any `.T` or `order="F"`. The pixels are listed row by row.'
        yield "transposed", "An image is transposed: its rows are drawn as columns.", advice
    if UPSIDE_DOWN in turns:
        advice = 'Leave out `origin="lower"`; after `pcolormesh`, call `ax.invert_yaxis()` once.'
        yield "upside-down", "An image is upside down: row 0 belongs at the top.", advice
    if turns != {UPRIGHT}:
        advice = "Row 0 belongs at the top and column 0 at the left, as `imshow` draws them."
        yield "mirrored-or-turned", "An image is mirrored or turned.", advice
    if not all(tile.is_legible for tile in shown):
        advice = "Do not clip it, and let `vmin` and `vmax` span its values, or leave them out."
        yield "washed-out", "In an image, values that differ get much the same colour.", advice
    if signed and any(tile.sign < 0 for tile in shown):
        advice = "To reverse the colours, add `_r` to the name of the colour map."
        yield "signs-reversed", "An image is high where its values are low.", advice
    if all((np.diff(np.lexsort(by)) < 0).any() for by in ((columns, rows), (rows, columns))):
        advice = "Put the first at the top left, and go on as you would read."
        yield "wrong-order", "The images are all there, but not in the order given.", advice


def grid(shown: Sequence[Tile]) -> tuple[Ints, Ints]:
    """The row and the column of each tile. A later figure continues the rows and the columns."""
    figures = np.array([tile.panel.figure for tile in shown])
    x, y, widths, heights = np.transpose([tile.place for tile in shown])
    return _ranks(2 * figures - y, heights.min() / 2), _ranks(2 * figures + x, widths.min() / 2)


def _ranks(positions: Floats, gap: float) -> Ints:
    """Numbers the positions from the lowest, with one number for those less than `gap` apart."""
    ordered = np.sort(positions)
    return np.searchsorted(ordered[1:][np.diff(ordered) > gap], positions, side="right")


@lru_cache(maxsize=4)  # the steps of a question look at one drawing in turn
def _find(drawing: Drawing, data: bytes, shape: tuple[int, ...]) -> list[Tile]:
    """The best showings of each image. They come as bytes, since an array cannot key a cache."""
    wanted, origins, windows = np.frombuffer(data).reshape(-1, *shape), [], []
    for panel, image, whole, smoothed in _sources(drawing.plots, shape):
        views = sliding_window_view(whole, shape)
        origins += [(panel, image, whole, smoothed, at) for at in np.ndindex(views.shape[:2])]
        windows.append(views.reshape(-1, wanted[0].size))
    if not windows:
        return []
    cells = np.vstack(windows)
    turned = [(wanted.mT if t else wanted)[:, ::down, ::across] for t, down, across in TURNS]
    forms = np.stack([each.reshape(len(wanted), -1) for each in turned], axis=1)
    signed, scores = _scores(cells, forms)
    fits = scores.max(axis=2)
    # Two digits can be much alike, so a window counts only for the image that it fits best.
    fits[fits < fits.max(axis=1, keepdims=True)] = 0
    tiles = []
    for at, index in np.argwhere((fits >= ALIKE) & (fits >= fits.max(axis=0) - 1e-3)).tolist():
        (panel, image, whole, smoothed, corner), turn = origins[at], scores[at, index].argmax()
        if fits[at, index] >= SAME or smoothed or image.is_rgb:
            sign = 0 if image.is_rgb else int(np.sign(signed[at, index, turn]))
            values, form = cells[at].reshape(shape), forms[index, turn].reshape(shape)
            tiles.append(Tile(panel, image, values, form, index, turn, sign, corner, whole.shape))
    return tiles


def _is_misshapen(panels: Iterable[Panel], wanted: Floats) -> bool:
    """Whether some image has the right numbers in the right sequence, but folded wrongly."""
    rows, size = wanted.reshape(len(wanted), -1), wanted[0].size
    shown = [image.values for panel in panels for image in panel.images]
    folded = (v.reshape(-1, size) for each in shown for v in (each, each.T) if v.size % size == 0)
    return any((abs(_correlations(values, rows)) > 0.9999).any() for values in folded)


def _sources(panels: Iterable[Panel], shape: tuple[int, ...]) -> Iterator[tuple[Any, ...]]:
    """Each panel and image, with one reading of its cells, as far as there is time to search."""
    room = MOST_WINDOWS
    for panel in panels:
        for image in *panel.images, *_lattices(panel, shape):
            for cells, smoothed in _readings(image.values, shape):
                if (windows := (np.array(cells.shape) - shape + 1).prod()) <= room:
                    room -= windows
                    yield panel, image, cells, smoothed


def _lattices(panel: Panel, shape: tuple[int, ...]) -> Iterator[Image]:
    """Colour-mapped markers that stand in rows and columns make an image too."""
    for series in panel.series:
        shown = series.seen & np.isfinite(series.values)
        (x, y), values = series.xy[shown].T, series.values[shown]
        lefts, columns = np.unique(panel.x.fraction(x), return_inverse=True)
        tops, rows = np.unique(-panel.y.fraction(y), return_inverse=True)
        if (len(tops), len(lefts)) == shape:
            cells = np.full(shape, np.nan)
            cells[rows, columns] = values
            (left, right), (bottom, top) = panel.x.limits, panel.y.limits
            limits, swatches = (
                (min(values), max(values)),
                np.c_[values, series.colors[shown]].astype(float),
            )
            yield Image(cells, lefts, tops, (left, bottom, right, top), limits, swatches)


def _readings(values: Floats, shape: tuple[int, ...]) -> Iterator[tuple[Floats, bool]]:
    """The cells as they may have been before any enlargement, and whether that was a smooth one."""
    if (np.array(values.shape) < shape).any():
        return
    yield _unrepeated(values, shape), False
    if values.shape == shape:
        return
    for inset in (0, 0.5):  # smooth enlargements line up either the outer cells or the outer edges
        margins = inset * (np.divide(values.shape, shape) - 1)
        picks = map(np.linspace, margins, values.shape - margins - 1, shape)
        yield values[np.ix_(*(pick.round().astype(int) for pick in picks))], True


def _unrepeated(values: Floats, shape: tuple[int, ...]) -> Floats:
    """Undoes an enlargement that made each cell a block of cells."""
    if (np.array(values.shape) < 2 * np.array(shape)).any():
        return values
    runs = []
    for lines in (filled := np.nan_to_num(values), filled.T):
        starts = np.flatnonzero(np.r_[True, (lines[1:] != lines[:-1]).any(axis=1)])
        runs.append((starts, np.diff(starts, append=len(lines))))
    block = np.bincount(np.concatenate([lengths for _, lengths in runs])).argmax()
    picks = [np.repeat(starts, (lengths / block).round().astype(int)) for starts, lengths in runs]
    cells = values[np.ix_(*picks)]
    return cells if (np.array(cells.shape) >= shape).all() else values


def _scores(cells: Floats, forms: Floats) -> tuple[Floats, Floats]:
    """The correlation, and how good the fit is, by window, image sought and turn."""
    signed = _correlations(cells, forms.reshape(-1, cells.shape[1])).reshape(-1, *forms.shape[:2])
    scores = abs(signed).round(6)
    for index in np.flatnonzero(scores.max(axis=(0, 2)) < SAME):
        for best in np.argsort(-scores[:, index], axis=None)[:RUNNERS_UP]:
            at, turn = divmod(best, forms.shape[1])
            shown = np.sign(signed[at, index, turn]) * cells[at]
            if scores[at, index, turn] >= RELATED and _in_same_order(shown, forms[index, turn]):
                scores[at, index, turn] = SAME
    return signed, scores


@np.errstate(all="ignore")
def _correlations(shown: Floats, wanted: Floats) -> Floats:
    """Of each row of `shown` with each row of `wanted`, over the cells that the second has."""
    known = np.isfinite(wanted).astype(float)
    wanted = np.nan_to_num(wanted)
    wanted = (wanted - wanted.sum(axis=1, keepdims=True) / known.sum(axis=1, keepdims=True)) * known
    shown = np.where(np.isfinite(shown), shown, 0)
    shown = shown - shown[:, :1]  # so that a flat window is exactly 0
    spread = shown**2 @ known.T - (shown @ known.T) ** 2 / known.sum(axis=1)
    result = shown @ wanted.T / np.sqrt(spread * (wanted**2).sum(axis=1))
    return np.asarray(np.where(abs(result) <= 1.001, result, 0))


def _in_same_order(shown: Floats, wanted: Floats) -> bool:
    """Whether one is a rising function of the other, as after a square root or a threshold."""
    known = np.isfinite(wanted) & np.isfinite(shown)
    steps, rises = (np.diff(each[known][np.argsort(wanted[known])]) for each in (shown, wanted))
    return bool(known.mean() > 0.5 and (steps >= 0).all() and not steps[rises == 0].any())
