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

ALIKE = 0.98  # a correlation that leaves room for rounding and smoothing
RELATED = 0.7  # enough, if light and dark are also in the same order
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
class Window:
    """A part of an image on screen that has the shape sought."""

    panel: Panel
    image: Image
    values: Floats  # as seen, with NaN for blank cells
    centre: tuple[float, float]  # as fractions of the figure
    size: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Tile(Window):
    """A window that shows one of the images sought."""

    index: int  # which of them
    turn: str  # a key of TURNS
    sign: int  # -1 if its values fall where the image's rise
    legible: bool  # its colour limits let it be seen


def find(panels: Iterable[Panel], wanted: Floats) -> list[Tile]:
    """The best showings of each of the (n, rows, columns) images. Their NaN cells are ignored."""
    shape = wanted.shape[1:]
    with np.errstate(all="ignore"):
        sources = list(_sources(panels, shape))
        if not sources:
            return []
        cells = np.vstack([view.reshape(-1, wanted[0].size) for *_, view in sources])
        turns = [name for name, turn in TURNS.items() if turn(wanted[0]).shape == shape]
        forms = np.array([[TURNS[name](image).ravel() for name in turns] for image in wanted])
        signed = _correlations(cells, forms.reshape(-1, wanted[0].size))
        signed = signed.reshape(len(cells), len(wanted), len(turns))
        scores = abs(signed).round(6)
        fits = scores.max(axis=2)
        # Two digits can be much alike, so a window counts only for the image that it fits best.
        fits[fits < fits.max(axis=1, keepdims=True)] = 0
        starts = np.cumsum([0] + [view[..., 0, 0].size for *_, view in sources])
        tiles = []
        for at, index in np.argwhere((fits >= RELATED) & (fits >= fits.max(axis=0) - 1e-3)):
            turn = scores[at, index].argmax()
            sign, form = int(np.sign(signed[at, index, turn])), forms[index, turn]
            if fits[at, index] >= ALIKE or _in_same_order(sign * cells[at], form):
                source = np.searchsorted(starts, at, side="right") - 1
                window = _window(*sources[source], at - starts[source])
                details = int(index), turns[turn], sign, _is_legible(window, form)
                tiles.append(Tile(*vars(window).values(), *details))
    return tiles


def has_shape(panels: Iterable[Panel], shape: tuple[int, ...]) -> bool:
    """Whether any image is large enough to hold one of this shape."""
    return any(True for _ in _sources(panels, shape))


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
            "An image is drawn, but its colour limits hide much of it.",
            "Choose `vmin` and `vmax` to span its values, or leave them out.",
        )
    return None


def _sources(
    panels: Iterable[Panel], shape: tuple[int, ...]
) -> Iterator[tuple[Panel, Image, Floats, Floats]]:
    """For each way to read each image: its cells, and a view of all the windows on them."""
    room = MOST_WINDOWS
    for panel in panels:
        for image in panel.images:
            for cells in _readings(image.values, shape):
                view = sliding_window_view(cells, shape)
                if (count := view[..., 0, 0].size) <= room:
                    room -= count
                    yield panel, image, cells, view


def _readings(values: Floats, shape: tuple[int, ...]) -> Iterator[Floats]:
    """The cells as they are, and as they may have been before they were enlarged."""
    if (np.array(values.shape) < shape).any():
        return
    if values.shape == shape:
        yield values
        return
    filled = np.nan_to_num(values)
    down, across = (_block_length(each) for each in (filled, filled.T))
    if (np.array(values[::down, ::across].shape) >= shape).all():
        yield values[::down, ::across]
    for inset in (0, 0.5):  # smooth enlargements line up either the outer cells or the outer edges
        picks = [
            np.linspace(inset * (old / new - 1), old - 1 - inset * (old / new - 1), new)
            for old, new in zip(values.shape, shape, strict=True)
        ]
        yield values[np.ix_(*(pick.round().astype(int) for pick in picks))]


def _block_length(values: Floats) -> int:
    """How many times each row is repeated."""
    changes = np.flatnonzero((values[1:] != values[:-1]).any(axis=1)) + 1
    return int(np.gcd.reduce(changes, initial=len(values)))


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


def _window(panel: Panel, image: Image, cells: Floats, view: Floats, number: int) -> Window:
    row, column = divmod(int(number), view.shape[1])
    left, bottom, right, top = panel.box
    x0, x1 = left + (right - left) * panel.x.fraction(np.array(image.extent[::2]))
    y0, y1 = bottom + (top - bottom) * panel.y.fraction(np.array(image.extent[1::2]))
    width, height = (x1 - x0) / cells.shape[1], (y1 - y0) / cells.shape[0]
    rows, columns = view.shape[2:]
    centre = x0 + (column + columns / 2) * width, y1 - (row + rows / 2) * height
    return Window(panel, image, view[row, column], centre, (columns * width, rows * height))


def _is_legible(window: Window, wanted: Floats) -> bool:
    low, high = sorted(window.image.color_limits)
    values = window.values.ravel()
    shown = values.clip(low, high)
    span = np.ptp(shown[np.isfinite(shown)])
    faint = np.isfinite(high - low) and span < LEAST_CONTRAST * (high - low)
    lost_a_sign = (low >= 0 or high <= 0) and all(
        min((each < 0).mean(), (each > 0).mean()) > 0.2 for each in (values, wanted)
    )
    kept = abs(_correlations(shown[None], wanted[None])).item()
    return not faint and not lost_a_sign and kept >= RELATED
