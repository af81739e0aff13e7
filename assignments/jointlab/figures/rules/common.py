"""Verdicts that any plot can earn: empty, unrelated, of other data, or without labels."""

from collections.abc import Iterable

from jointlab.figures.drawing import Drawing, Panel
from jointlab.figures.foreign import Unreadable
from jointlab.verdict import WrongAnswer


def plots_in(drawing: Drawing) -> tuple[Panel, ...]:
    """The panels that show something. Raises WrongAnswer if there are none."""
    if drawing.plots:
        return drawing.plots
    if any(panel.has_given for panel in drawing.panels):
        raise WrongAnswer(
            "drawn-by-helper",
            "What `jointlab.show` draws earns no marks.",
            "Draw it with your own calls to Matplotlib or seaborn.",
        )
    if drawing.unread:
        raise Unreadable(drawing.unread[0])
    if any(panel.projection == "3d" for panel in drawing.panels):
        raise WrongAnswer(
            "three-dimensional",
            "The plot has 3D axes, but the question asks for a flat one.",
            'Leave out `projection="3d"`.',
        )
    if drawing.panels:
        raise WrongAnswer(
            "empty-plot",
            "The plot has axes, but nothing can be seen in them.",
            "Check that the data is drawn, in a colour and size that show, inside the axis limits.",
        )
    raise WrongAnswer(
        "empty-plot",
        "The function draws nothing.",
        "Make the figure and draw in it inside the function, with Matplotlib.",
    )


def unrelated(argument: str, advice: str) -> WrongAnswer:
    """For a plot that is not of the kind asked for."""
    return WrongAnswer("unrelated-plot", f"The plot does not show `{argument}`.", advice)


def other_data(argument: str) -> WrongAnswer:
    """For a plot of the right kind, but of other numbers than the function was given."""
    return WrongAnswer(
        "other-data",
        f"The plot is of the right kind, but what it shows is not `{argument}`.",
        f"Draw the argument `{argument}` as it is given, not a variable from elsewhere in the "
        "notebook: the function is tried on other data too.",
    )


def require_labels(panels: Iterable[Panel]) -> None:
    """One of the panels must have a label on each axis. Pass those that show the data."""
    bare = min(
        ([name for name in "xy" if not getattr(panel, name).label] for panel in panels), key=len
    )
    if bare:
        calls = " and ".join(f"`ax.set_{name}label(...)`" for name in bare)
        raise WrongAnswer(
            "unlabelled-axes",
            "Neither axis has a label." if len(bare) == 2 else f"The {bare[0]} axis has no label.",
            f"Call {calls} on the axes that show the data, before `plt.show()`.",
        )
