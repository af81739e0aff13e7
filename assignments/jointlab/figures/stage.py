"""Runs a plotting function out of sight, and looks at each figure when a reader would see it."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib import pyplot
from matplotlib._pylab_helpers import Gcf
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.gridspec import GridSpec
from PIL.Image import Image

from jointlab.figures import foreign, given, shortcuts

PICTURES = {"image/png", "image/jpeg", "image/svg+xml", "text/html"}  # kinds of notebook output


def perform[T](
    function: Callable[..., object], args: Sequence[Any], look: Callable[[Figure], T], render: bool
) -> tuple[list[T], list[str]]:
    """Call the function. Gives what `look` makes of each figure, and names what else it showed.

    A figure counts when it is shown, saved, displayed or returned, or if pyplot still has its
    contents at the end. Unless `render` is set, drawing and layout are skipped. Matplotlib is
    patched meanwhile, so this is for one thread at a time.
    """
    pyplot.get_backend()  # settle it now: it may change rcParams, and that must not be undone
    stage = _Stage(look)
    with ExitStack() as stack:
        stack.enter_context(matplotlib.rc_context())
        stack.enter_context(_other_figures_set_aside())
        for owner, name, substitute in stage.substitutes(render):
            stack.enter_context(_replaced(owner, name, substitute))
        try:
            stage.play(function, args)
        except foreign.Unreadable as verdict:
            stage.unread.append(verdict.what)
    return list(stage.frames.values()), stage.unread


class _Canvas(FigureCanvasAgg):
    """A canvas that never draws or waits, and so costs nothing however large it is."""

    def draw(self) -> None:
        pass

    def start_event_loop(self, timeout: float = 0) -> None:
        pass

    def get_renderer(self) -> RendererAgg:
        return RendererAgg(1, 1, self.figure.dpi)  # enough to measure text


class _Stage[T]:
    """Stands in for pyplot's backend, which also reaches a `show` imported earlier."""

    FigureCanvas = _Canvas

    def __init__(self, look: Callable[[Figure], T]) -> None:
        self.look = look
        self.frames: dict[tuple[Figure, int], T] = {}
        self.pages: dict[Figure, int] = {}  # a figure that is cleared and used again is a new one
        self.unshown: list[Figure] = []
        self.published: list[str] = []
        self.unread: list[str] = []
        self.drew = False

    def new_figure_manager(self, num: int, *args: Any, **options: Any) -> Any:
        figure = options.pop("FigureClass", Figure)(*args, **options)
        return self.new_figure_manager_given_figure(num, figure)

    def new_figure_manager_given_figure(self, num: int, figure: Figure) -> Any:
        self.unshown.append(figure)
        return _Canvas.new_manager(figure, num)

    def draw_if_interactive(self) -> None:
        pass

    def show(self, *args: Any, **options: Any) -> None:
        """As in a notebook, showing closes the figures, and the next plot starts a new one."""
        for figure in list(self.unshown):
            if any(manager.canvas.figure is figure for manager in Gcf.figs.values()):
                self.take(figure)
                self.unshown.remove(figure)
        Gcf.destroy_all()

    def take(self, figure: Figure) -> None:
        has_contents = bool(figure.images) or any(ax.has_data() or ax.texts for ax in figure.axes)
        seen_before = any(figure is earlier for earlier, _ in self.frames)
        if (figure.axes or figure.images) and (not seen_before or (figure.stale and has_contents)):
            self.frames[figure, self.pages.get(figure, 0)] = self.look(figure)
            self.drew |= has_contents
            figure.stale = False  # any later change sets it again

    def take_picture(self, picture: Image) -> None:
        """A Pillow picture counts as a figure that holds one image. It may be of any plot."""
        figure = Figure()
        ax = figure.add_axes((0, 0, 1, 1))
        ax.imshow(np.asarray(picture.convert("RGBA")))
        ax.set_axis_off()
        self.take(figure)
        self.unread.append("a ready-made picture")

    def play(self, function: Callable[..., object], args: Sequence[Any]) -> None:
        try:
            result = function(*args)
        except ModuleNotFoundError as error:
            foreign.refuse([error.name or ""])
            raise
        for figure in [*self.unshown, *_figures_in(result)]:
            self.take(figure)
        if isinstance(result, Image) and not self.drew:
            self.take_picture(result)
        if not self.drew:
            foreign.refuse([*self.published, *foreign.traces(function, result)])
            if type(result).__name__ == "Styler" or set(self.published) & PICTURES:
                self.unread.append("a picture or a table that is not a Matplotlib figure")

    def turn_page(self, figure: Figure) -> None:
        self.pages[figure] = self.pages.get(figure, 0) + 1

    def substitutes(self, render: bool) -> Iterator[tuple[object, str, object]]:
        real_clear = Figure.clear

        def clear(figure: Figure, *args: Any, **options: Any) -> None:
            self.turn_page(figure)
            real_clear(figure, *args, **options)

        def display(figure: Figure) -> None:
            self.take(figure)
            self.turn_page(figure)

        def take(figure: Figure, *args: Any, **options: Any) -> None:
            self.take(figure)

        def take_picture(picture: Image, *args: Any, **options: Any) -> None:
            self.take_picture(picture)

        def publish(data: dict[str, Any], *args: Any, **options: Any) -> None:
            self.published.extend(data)

        yield pyplot, "_get_backend_mod", lambda: self
        yield pyplot, "switch_backend", _skip
        yield Figure, "clear", clear
        yield Figure, "savefig", take
        yield Figure, "show", take
        yield Figure, "_ipython_display_", display
        yield Image, "show", take_picture
        yield Image, "_ipython_display_", take_picture
        if not render:
            yield from given.substitutes()
            yield Figure, "draw", _skip
            yield Figure, "tight_layout", _skip
            yield GridSpec, "tight_layout", _skip
            yield from shortcuts.substitutes()
        if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
            yield shell.display_pub, "publish", publish
            yield shell.display_pub, "clear_output", _skip
        if "plotly.io" in sys.modules:  # outside a notebook it would wait for a browser
            yield sys.modules["plotly.io"], "show", lambda *_, **__: publish({"plotly": None})


def _skip(*args: Any, **options: Any) -> None:
    pass


@contextmanager
def _replaced(owner: object, name: str, substitute: object) -> Iterator[None]:
    original = vars(owner).get(name)
    setattr(owner, name, substitute)
    try:
        yield
    finally:
        if original is None:
            delattr(owner, name)
        else:
            setattr(owner, name, original)


@contextmanager
def _other_figures_set_aside() -> Iterator[None]:
    earlier = Gcf.figs.copy()
    Gcf.figs.clear()
    try:
        yield
    finally:
        Gcf.destroy_all()
        Gcf.figs.update(earlier)


def _figures_in(result: Any, depth: int = 2) -> Iterator[Figure]:
    """The figures behind a returned figure, axes, artist or seaborn grid, or a list of them."""
    if isinstance(result, np.ndarray):
        result = list(result.flat) if result.dtype == object else []
    if isinstance(result, list | tuple):
        for item in result[:100] if depth else ():
            yield from _figures_in(item, depth - 1)
        return
    if type(result).__module__ == "seaborn._core.plot":  # seaborn.objects draws only on demand
        result = (result.plot() if hasattr(result, "plot") else result)._figure
    figure = getattr(getattr(result, "figure", None), "figure", None)  # past any subfigure
    if isinstance(figure, Figure):
        yield figure
