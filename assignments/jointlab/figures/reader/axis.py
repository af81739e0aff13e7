"""Reads the scale, ticks and label of an axis without making its tick objects, which is slow."""

from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import FigureBase
from matplotlib.text import Text

from jointlab.figures.drawing import Axis, Box
from jointlab.figures.reader.colors import color_bar_of
from jointlab.figures.reader.view import FAINT, View

EDGE = 0.15  # figure text this near the left or bottom edge labels an axis


def words(text: Text | None) -> str:
    """What a text artist says, or "" if it cannot be seen."""
    if text is None or not text.get_visible() or float(text.get_fontsize()) <= 1:
        return ""
    return text.get_text().strip() if _shows(text.get_color(), text.get_alpha()) else ""


def read_axis(view: View, along: int, boxes: dict[Axes, Box]) -> Axis:
    """The x axis (`along` 0) or y axis (1) of a panel. `boxes` places all those of its figure."""
    ax = view.ax
    axis = _axis(ax, along)
    shown = ax.axison and axis.get_visible()
    marked, labelled = _tick_parts(axis, along) if shown else (False, False)
    places = list(axis.get_majorticklocs()) if marked or labelled else []
    labels = axis.get_major_formatter().format_ticks(places) if labelled and places else []
    named = [
        (float(place), str(label))
        for place, label in zip(places, labels, strict=False)
        if str(label).strip() and view.overlaps(along, place, place)
    ]
    start, stop = ax.get_ylim() if along else ax.get_xlim()
    return Axis(
        limits=(float(start), float(stop)),
        scale=str(axis.get_scale()),
        label=_own_label(ax, along) or _borrowed_label(ax, along, boxes),
        has_ticks=marked and any(view.overlaps(along, place, place) for place in places),
        ticks=tuple(place for place, _ in named),
        tick_labels=tuple(label for _, label in named),
    )


def _axis(ax: Axes, along: int) -> Any:
    return ax.yaxis if along else ax.xaxis


def _shows(color: Any, alpha: float | None = None) -> bool:
    return to_rgba(color, alpha)[3] >= FAINT


def _tick_parts(axis: Any, along: int) -> tuple[bool, bool]:
    """Whether the axis draws tick marks, and whether it draws tick labels."""
    ticks = vars(axis).get("majorTicks")
    if ticks:  # made already, and perhaps changed one by one; any others will copy the first
        marks, labels = (ticks[0].tick1line, ticks[0].tick2line), (ticks[0].label1, ticks[0].label2)
        return (
            any(
                mark.get_visible() and mark.get_markersize() > 0 and _shows(mark.get_color())
                for mark in marks
            ),
            any(
                label.get_visible() and label.get_fontsize() > 1 and _shows(label.get_color())
                for label in labels
            ),
        )
    style = axis._major_tick_kw
    marked = style.get("tick1On", True) or style.get("tick2On", False)
    labelled = style.get("label1On", True) or style.get("label2On", False)
    size = style.get("size", rcParams["ytick.major.size" if along else "xtick.major.size"])
    marked = marked and size and _shows(style.get("color", "black"))
    labelled = labelled and style.get("labelsize") not in (0, 1)
    return bool(marked), bool(labelled and _shows(style.get("labelcolor", "black")))


def _own_label(ax: Axes, along: int) -> str:
    axis = _axis(ax, along)
    return words(axis.label) if ax.axison and axis.get_visible() else ""


def _borrowed_label(ax: Axes, along: int, boxes: dict[Axes, Box]) -> str:
    """A label that stands elsewhere but that a reader takes for this axis's too."""
    shared = (ax.get_shared_y_axes() if along else ax.get_shared_x_axes()).get_siblings(ax)
    left, bottom, right, top = boxes[ax]
    for other, box in boxes.items():
        if other is ax or not _axis(other, along).label.get_text():
            continue
        if along:  # side by side, two panels often show different things
            in_line = box[1] < (bottom + top) / 2 < box[3] and box[2] <= left + 1e-6
            in_line = in_line and other.get_ylim() == ax.get_ylim()
        else:
            in_line = box[0] < (left + right) / 2 < box[2] and box[3] <= bottom + 1e-6
        around = box[0] <= left and box[1] <= bottom and box[2] >= right and box[3] >= top
        frame = around and not other.has_data() and not other.get_frame_on()
        serves = (other in shared or in_line or frame) and not color_bar_of(other)
        if serves and (label := _own_label(other, along)):
            return label
    return _figure_label(ax.figure, along) or _figure_label(ax.figure.figure, along)


def _figure_label(figure: FigureBase, along: int) -> str:
    if label := words(getattr(figure, "_supylabel" if along else "_supxlabel")):
        return label
    for text in figure.texts:
        upright = text.get_rotation() % 180 == 90
        if upright == bool(along) and text.get_position()[1 - along] < EDGE and words(text):
            return words(text)
    return ""
