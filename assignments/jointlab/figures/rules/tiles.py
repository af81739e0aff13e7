"""Finds small images in a plot: each in a panel of its own, enlarged, or as tiles of a mosaic.

An image is recognised by correlation, so its colour map, scale and sign do not matter to finding
it. Each `Tile` says how it is turned and which sign it has, for a rule to judge.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from jointlab.figures.drawing import Floats, Image, Panel
from jointlab.verdict import WrongAnswer

SAME = 0.999  # a correlation that tells even the most alike digits apart
ALIKE = 0.98  # enough after smoothing, or where the values are read back from colours
RELATED = 0.7  # enough, if light and dark are also in the same order
RUNNERS_UP = 8  # fits tested for that order
LEAST_CONTRAST = 0.08  # of the colour scale
MOST_WINDOWS = 20_000  # searched in one drawing

TURNS: dict[str, Callable[[Floats], Floats]] = {
    "upright": lambda image: image,
    "transposed": np.transpose,
    "upside-down": np.flipud,
    "mirrored": np.fliplr,
    "turned left": np.rot90,
    "turned right": lambda image: np.rot90(image, -1),
    "turned round": lambda image: np.rot90(image, 2),
    "turned over": lambda image: np.rot90(image, 2).T,
}


@dataclass(frozen=True, eq=False)
class _Source:
    """One way to read an image on screen."""

    panel: Panel
    image: Image
    cells: Floats
    windows: Floats  # every part of `cells` that has the shape sought, by row and column
    smoothed: bool

    @property
    def count(self) -> int:
        return self.windows[..., 0, 0].size


@dataclass(frozen=True, eq=False)
class Tile:
    """A part of an image on screen, or all of it, that shows one of the images sought."""

    panel: Panel
    image: Image
    values: Floats  # as seen, with NaN for blank cells
    centre: tuple[float, float]  # as fractions of the figure
    size: tuple[float, float]
    across: int  # the width of the whole image, in the tile's cells
    index: int  # which of the images sought
    turn: str  # a key of TURNS
    sign: int  # -1 if its values fall where the image's rise; 0 for RGB, where that is unknown
    legible: bool  # its colour limits let it be seen


def find(panels: Iterable[Panel], wanted: Floats) -> list[Tile]:
    """The best showings of each of the (n, rows, columns) images. Their NaN cells are ignored."""
    shape = wanted.shape[1:]
    with np.errstate(all="ignore"):
        sources = list(_sources(panels, shape))
        if not sources:
            return []
        cells = np.vstack([source.windows.reshape(source.count, -1) for source in sources])
        turns = [name for name, turn in TURNS.items() if turn(wanted[0]).shape == shape]
        forms = np.array([[TURNS[name](image).ravel() for name in turns] for image in wanted])
        signed, scores = _scores(cells, forms)
        fits = scores.max(axis=2)
        # Two digits can be much alike, so a window counts only for the image that it fits best.
        fits[fits < fits.max(axis=1, keepdims=True)] = 0
        starts = np.cumsum([0] + [source.count for source in sources])
        tiles = []
        for at, index in np.argwhere((fits >= ALIKE) & (fits >= fits.max(axis=0) - 1e-3)):
            number, turn = np.searchsorted(starts, at, side="right") - 1, scores[at, index].argmax()
            source, form = sources[number], forms[index, turn]
            image, sign = source.image, int(np.sign(signed[at, index, turn]))
            if fits[at, index] >= SAME or source.smoothed or image.is_rgb:
                tile = Tile(
                    source.panel,
                    image,
                    cells[at].reshape(shape),
                    *_place(source, int(at - starts[number])),
                    across=source.cells.shape[1],
                    index=int(index),
                    turn=turns[turn],
                    sign=0 if image.is_rgb else sign,
                    legible=_is_legible(image, cells[at], form),
                )
                tiles.append(tile)
    return tiles


def count(panels: Iterable[Panel], shape: tuple[int, ...], found: Sequence[Tile] = ()) -> int:
    """Roughly how many images of this shape are shown, whatever of. Blank tiles do not count."""
    single = [tile.image for tile in found if tile.across == shape[1]]
    total = 0
    for image in (image for panel in panels for image in panel.images):
        cells = np.nan_to_num(_unrepeated(image.values, shape))
        if image in single and cells.shape[1] > shape[1]:  # one image, smoothly enlarged
            total += 1
        elif (np.array(cells.shape) >= shape).all():
            blocks = sliding_window_view(cells, shape)[:: shape[0], :: shape[1]]
            total += int((blocks != blocks[..., :1, :1]).any(axis=(2, 3)).sum())
    return total


def is_misshapen(panels: Iterable[Panel], wanted: Floats) -> bool:
    """Whether some image has the right numbers in the right sequence, but folded wrongly."""
    rows = wanted.reshape(len(wanted), -1)
    with np.errstate(all="ignore"):
        return any(
            (abs(_correlations(values.reshape(-1, rows.shape[1]), rows)) > 0.9999).any()
            for panel in panels
            for image in panel.images
            for values in (image.values, image.values.T)
            if values.size % rows.shape[1] == 0
        )


def fault_in(tiles: Sequence[Tile]) -> WrongAnswer | None:
    """The verdict on the tiles that show one image, unless one of them is upright and legible."""
    tile = max(tiles, key=lambda tile: (tile.turn == "upright", tile.legible))
    if tile.turn == "transposed":
        return WrongAnswer(
            "transposed",
            "An image is transposed: its rows are drawn as columns.",
            'Leave out any `.T` or `order="F"`. The pixels are listed row by row.',
        )
    if tile.turn == "upside-down":
        return WrongAnswer(
            "upside-down",
            "An image is upside down.",
            'Row 0 belongs at the top. Leave out `origin="lower"`; after `pcolormesh` or `pcolor`, '
            "call `ax.invert_yaxis()` once.",
        )
    if tile.turn != "upright":
        return WrongAnswer(
            "mirrored-or-turned",
            "An image is mirrored or turned.",
            "Row 0 belongs at the top and column 0 at the left, as `imshow` draws them by default.",
        )
    if not tile.legible:
        return WrongAnswer(
            "washed-out",
            "An image is drawn, but values that differ get much the same colour.",
            "Do not clip it, and choose `vmin` and `vmax` to span its values, or leave them out.",
        )
    return None


def _sources(panels: Iterable[Panel], shape: tuple[int, ...]) -> Iterator[_Source]:
    room = MOST_WINDOWS
    for panel in panels:
        for image in panel.images:
            for cells, smoothed in _readings(image.values, shape):
                source = _Source(panel, image, cells, sliding_window_view(cells, shape), smoothed)
                if source.count <= room:
                    room -= source.count
                    yield source


def _readings(values: Floats, shape: tuple[int, ...]) -> Iterator[tuple[Floats, bool]]:
    """The cells as they may have been before any enlargement, and whether that was a smooth one."""
    if (np.array(values.shape) < shape).any():
        return
    yield _unrepeated(values, shape), False
    if values.shape == shape:
        return
    for inset in (0, 0.5):  # smooth enlargements line up either the outer cells or the outer edges
        picks = [
            np.linspace(inset * (old / new - 1), old - 1 - inset * (old / new - 1), new)
            for old, new in zip(values.shape, shape, strict=True)
        ]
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


def _correlations(shown: Floats, wanted: Floats) -> Floats:
    """Of each row of `shown` with each row of `wanted`, over the cells that the second has."""
    known = np.isfinite(wanted).astype(float)
    wanted = np.nan_to_num(wanted)
    wanted = (wanted - wanted.sum(axis=1, keepdims=True) / known.sum(axis=1, keepdims=True)) * known
    shown = np.where(np.isfinite(shown), shown, 0)
    shown = shown - shown[:, :1]  # so that a flat window is exactly 0
    spread = shown**2 @ known.T - (shown @ known.T) ** 2 / known.sum(axis=1)
    result = shown @ wanted.T / np.sqrt(spread * (wanted**2).sum(axis=1))
    return np.where(abs(result) <= 1.001, result, 0)


def _in_same_order(shown: Floats, wanted: Floats) -> bool:
    """Whether one is a rising function of the other, as after a square root or a threshold."""
    known = np.isfinite(wanted) & np.isfinite(shown)
    steps, rises = (np.diff(each[known][np.argsort(wanted[known])]) for each in (shown, wanted))
    return bool(known.mean() > 0.5 and (steps >= 0).all() and not steps[rises == 0].any())


def _place(source: _Source, number: int) -> tuple[tuple[float, float], tuple[float, float]]:
    """The centre and the size of a window, as fractions of the figure."""
    panel, extent = source.panel, np.array(source.image.extent)
    row, column = divmod(number, source.windows.shape[1])
    left, bottom, right, top = panel.box
    x0, x1 = left + (right - left) * panel.x.fraction(extent[::2])
    y0, y1 = bottom + (top - bottom) * panel.y.fraction(extent[1::2])
    height, width = np.array([y1 - y0, x1 - x0]) / source.cells.shape
    rows, columns = source.windows.shape[2:]
    centre = x0 + (column + columns / 2) * width, y1 - (row + rows / 2) * height
    return centre, (columns * width, rows * height)


def _is_legible(image: Image, values: Floats, wanted: Floats) -> bool:
    low, high = sorted(image.color_limits)
    shown = np.where(np.isfinite(values), values, 0).clip(low, high)
    faint = not image.is_rgb and np.ptp(shown) < LEAST_CONTRAST * (high - low)
    sides = wanted < -1e-9, wanted > 1e-9
    lost_a_sign = all(side.mean() > 0.1 for side in sides) and not all(
        np.ptp(shown[side]) for side in sides
    )
    kept = abs(_correlations(shown[None], wanted[None])).item()
    return not faint and not lost_a_sign and kept >= RELATED
