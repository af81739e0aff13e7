"""What a plot shows, as data, whichever calls drew it. Needs NumPy only.

Positions are in the data coordinates of their panel. Whatever is invisible (switched off,
transparent, of size 0, or in the background's colour with no other ink under it) or
wholly outside the axis limits is left out.
Where only part of a series or of a set of bars can be seen, `seen` says which part.

A colour is an int, 0xRRGGBB, or NO_COLOR. The same ink may be described twice: a step histogram is
both a `Series` (or a `Region`) and `Bars`, so a rule can look for whichever suits it.
"""

import re
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from jointlab.figures import schema
from jointlab.figures.schema import Layout

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Box = tuple[float, float, float, float]  # left, bottom, right, top

FloatEach = Annotated[Floats, Layout(np.float64, ("n",))]
IntEach = Annotated[Ints, Layout(np.int64, ("n",))]
BoolEach = Annotated[Bools, Layout(np.bool_, ("n",))]
Path = Annotated[Floats, Layout(np.float64, (None, 2))]
Swatches = Path  # rows of (value, colour)

NO_COLOR = -1
NO_SWATCHES = np.empty((0, 2))
# Two of the things in `Panel.unread`. Unlike the rest, they can be the answer to few questions.
ARROWS, THREE_D = "arrows", "3D axes"

_NUMBER = re.compile(r"(?:(?<![\w.])-)?\d{1,15}(?:\.\d+)?")  # after a digit or letter, - is a dash


def numbers_in(words: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(words.replace("−", "-"))]


@dataclass(frozen=True, eq=False)
class Series:
    """Points from one call: plot, scatter, stem, errorbar, or the cells of hexbin or tripcolor."""

    xy: Annotated[Floats, Layout(np.float64, ("n", 2))]  # finite, in the order given
    seen: BoolEach  # inside the limits, and not invisible
    joined: bool  # a line runs through the points
    marked: bool  # each point has a marker
    colors: IntEach  # of the marker's face, else of its edge, else of the line
    edge_colors: IntEach
    markers: IntEach  # equal for equal shapes, both filled or both hollow; 0 without a marker
    sizes: FloatEach  # marker widths in points
    opaque: BoolEach  # the marker hides what lies under it
    values: FloatEach  # the numbers behind colour-mapped points (c=, hexbin counts), else NaN
    label: str  # its name for the legend, or ""

    @property
    def x(self) -> Floats:
        return self.xy[:, 0]

    @property
    def y(self) -> Floats:
        return self.xy[:, 1]


@dataclass(frozen=True, eq=False)
class Bars:
    """Bars from one call, sorted by position, or the bins under a staircase outline.

    An outline that only rises or only falls reads both upright and sideways, and is listed twice.
    """

    starts: FloatEach  # a bar covers starts..stops along x, or along y if horizontal
    stops: FloatEach
    bases: FloatEach  # and reaches from its base to its tip
    tips: FloatEach
    seen: BoolEach  # its tip is inside the limits, and no later bar hides it
    colors: IntEach
    horizontal: bool
    outline: bool  # read from a staircase: step, stairs, histtype="step" or "stepfilled", corner

    @property
    def centres(self) -> Floats:
        return (self.starts + self.stops) / 2

    @property
    def heights(self) -> Floats:
        return self.tips - self.bases


@dataclass(frozen=True, eq=False)
class Image:
    """A grid of coloured cells: imshow, matshow, pcolormesh, pcolor, hist2d, a seaborn heat map.

    It is stored as seen on screen: values[0, 0] is the top left cell, whatever the origin, extent
    and direction of the axes. Cells outside the limits are cut off. A grid of more than 600 × 600
    cells is thinned. An RGB image is reduced to one number per cell.
    """

    values: Annotated[Floats, Layout(np.float64, ("rows", "columns"))]  # NaN where blank
    x: Annotated[Floats, Layout(np.float64, ("columns",))]  # cell centres, left to right
    y: Annotated[Floats, Layout(np.float64, ("rows",))]  # cell centres, top to bottom
    extent: Box  # the outer edges, in screen order: `left` may exceed `right`
    color_limits: tuple[float, float]  # values beyond these look alike
    swatches: Swatches  # of some of its cells; none if it was given as colours

    @property
    def is_rgb(self) -> bool:
        """Whether it was given as colours, so that its values have no known scale or sign."""
        return self.color_limits == (-np.inf, np.inf)

    def transposed(self) -> "Image":
        left, bottom, right, top = self.extent
        extent = top, right, bottom, left
        return replace(self, values=self.values.T, x=self.y, y=self.x, extent=extent)


@dataclass(frozen=True, eq=False)
class Contour:
    """One level of contour or contourf (so also of kdeplot), or an Ellipse or Circle patch."""

    level: float  # the lower level of a filled band; NaN for a patch
    upper: float  # the upper level of a filled band, else the same as `level`
    filled: bool  # a band's paths run along both its levels, and along the edge of the grid
    paths: tuple[Path, ...]  # long ones are thinned

    def transposed(self) -> "Contour":
        return replace(self, paths=tuple(path[:, ::-1] for path in self.paths))


@dataclass(frozen=True, eq=False)
class Region:
    """A closed shape: fill_between, fill, axvspan, Polygon, Rectangle, Ellipse, a lone bar."""

    outline: Path  # not cut at the limits; a span reaches exactly to them
    filled: bool  # or hatched; else only its edge is drawn
    color: int


@dataclass(frozen=True)
class Line:
    """A straight line along an axis: axvline, axhline, vlines, hlines, or plot([a, a], [b, c])."""

    vertical: bool
    position: float  # its x if vertical, else its y
    span: tuple[float, float]  # (low, high) along its length
    color: int


@dataclass(frozen=True)
class Text:
    """Text in a panel. An annotation stands at the point that it annotates."""

    text: str
    x: float
    y: float
    color: int
    seen: bool  # inside the limits, or nearly


@dataclass(frozen=True)
class Key:
    """One entry of a legend, or its title, which has no colour."""

    text: str
    color: int = NO_COLOR
    style: str = ""  # dashes, marker, hatching and so on: equal for entries that are drawn alike
    marker: int = -1  # as in `Series.markers`, if it has one


@dataclass(frozen=True)
class Axis:
    limits: tuple[float, float]  # (left, right) or (bottom, top), so falling if inverted
    scale: str  # "linear", "log", ...
    label: str  # its own, else a twin's, a neighbour's that serves it too, or the figure's
    has_ticks: bool  # tick marks can be seen
    ticks: tuple[float, ...]  # where tick labels can be seen
    tick_labels: tuple[str, ...]

    @property
    def low(self) -> float:
        return min(self.limits)

    @property
    def high(self) -> float:
        return max(self.limits)

    def covers(self, values: Floats) -> Bools:
        """Which values lie within the limits."""
        slack = 1e-9 * (self.high - self.low)
        return (values >= self.low - slack) & (values <= self.high + slack)

    def as_labelled(self, places: Floats) -> Floats:
        """What the tick labels call these places. Categories stand at 0, 1, 2, however named."""
        named = [numbers_in(label) for label in self.tick_labels]
        if self.scale != "linear" or not all(named) or not 1 < len(named) == len(set(self.ticks)):
            return places
        ticks, order = np.sort(self.ticks), np.argsort(self.ticks)
        numbers = np.array([each[0] for each in named])[order]  # as in "PC 2: 14 %" or "2 to 4"
        beyond = places - places.clip(ticks[0], ticks[-1])
        slope = (numbers[-1] - numbers[0]) / (ticks[-1] - ticks[0])
        return np.asarray(np.interp(places, ticks, numbers) + slope * beyond)

    def fraction(self, values: Floats) -> Floats:
        """How far along the axis the values lie on screen: 0 at the left or bottom, 1 opposite."""
        ends = np.array(self.limits)
        with np.errstate(all="ignore"):
            if self.scale == "log":
                values, ends = np.log(values), np.log(ends)
            return np.asarray((values - ends[0]) / (ends[1] - ends[0]))


@dataclass(frozen=True, eq=False)
class Panel:
    """One set of axes. Its contents are listed from back to front. A 3D panel has none."""

    figure: int  # counted from 0
    box: Box  # as fractions of the figure
    grid: tuple[int, int]  # (rows, columns) of the subplot grid that it is in, else (0, 0)
    projection: str  # "rectilinear", "polar", "3d", ...
    x: Axis
    y: Axis
    aspect: float  # the length on screen of one unit of y over that of one unit of x
    title: str  # its own, on the left, in the middle and on the right, else the figure's
    captions: tuple[str, ...]  # the figure's title, and any other text outside the panels
    legend: tuple[Key, ...]  # its own, else the figure's
    series: tuple[Series, ...] = ()
    bars: tuple[Bars, ...] = ()
    images: tuple[Image, ...] = ()
    contours: tuple[Contour, ...] = ()
    regions: tuple[Region, ...] = ()
    lines: tuple[Line, ...] = ()
    texts: tuple[Text, ...] = ()
    unseen: tuple[Series, ...] = ()  # markers that are all invisible, or all outside the limits
    swatches: Swatches = field(default_factory=NO_SWATCHES.copy)  # along it, if it is a colour bar
    unread: tuple[str, ...] = ()  # what else is drawn in it, such as "a table"
    has_given: bool = False  # the course's own helpers drew in it, and that was left out

    @property
    def is_colorbar(self) -> bool:
        return len(self.swatches) > 0

    def overlies(self, other: "Panel") -> bool:
        """Whether it is the other panel, or a twin of it."""
        return self.figure == other.figure and np.allclose(self.box, other.box)

    def covers(self, xy: Floats) -> Bools:
        """Which of the (n, 2) points lie within the limits."""
        return self.x.covers(xy[:, 0]) & self.y.covers(xy[:, 1])

    def transposed(self) -> "Panel":
        """With x and y exchanged, so that what was drawn sideways reads as upright."""
        return replace(
            self,
            x=self.y,
            y=self.x,
            series=tuple(replace(each, xy=each.xy[:, ::-1]) for each in self.series),
            bars=tuple(replace(each, horizontal=not each.horizontal) for each in self.bars),
            regions=tuple(replace(each, outline=each.outline[:, ::-1]) for each in self.regions),
            lines=tuple(replace(each, vertical=not each.vertical) for each in self.lines),
            texts=tuple(replace(each, x=each.y, y=each.x) for each in self.texts),
            images=tuple(each.transposed() for each in self.images),
            contours=tuple(each.transposed() for each in self.contours),
        )

    @property
    def equal_aspect(self) -> bool:
        """Whether a circle looks round, be it by set_aspect or by the choice of limits and size."""
        return abs(self.aspect - 1) < 0.05

    @property
    def is_empty(self) -> bool:
        drawn = self.series, self.bars, self.images, self.contours, self.regions, self.lines
        return not any(drawn) and not self.texts


@dataclass(frozen=True, eq=False)
class Drawing:
    """Every panel of every figure that one call made."""

    panels: tuple[Panel, ...] = ()
    unread: tuple[str, ...] = ()  # what was shown outside any axes, such as a plotly chart

    @property
    def plots(self) -> tuple[Panel, ...]:
        """The panels that show something: no colour bars and no spare panels."""
        return tuple(panel for panel in self.panels if not panel.is_empty)

    def to_plain(self) -> dict[str, Any]:
        """As dicts, lists, strings, numbers and arrays, to be sent to another process."""
        data: dict[str, Any] = schema.dump(self)
        return data

    @staticmethod
    def from_plain(data: object) -> "Drawing":
        """Rebuild from untrusted data, or raise ValueError. Checks types and shapes, not values."""
        drawing: Drawing = schema.load(Drawing, data, {})
        return drawing
