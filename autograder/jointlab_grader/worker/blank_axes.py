"""Makes plain axes as copies of blank ones, which takes a third of the time of building them."""

import copyreg
import io
import pickle
from contextlib import suppress
from typing import Any

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec
from matplotlib.transforms import TransformNode

_BUILD = Axes.__init__
_PLAIN_OPTIONS = {"label", "sharex", "sharey"}
_blanks: list[_Blank] = []


def remember() -> None:
    """From now on, axes are copied whenever Matplotlib is set up as it is at this call."""
    _blanks.append(_Blank())
    Axes.__init__ = _copy_or_build  # type: ignore[method-assign, assignment]


def _copy_or_build(ax: Axes, fig: Figure, *args: Any, **options: Any) -> None:
    in_a_grid = len(args) == 3 or (len(args) == 1 and isinstance(args[0], SubplotSpec | int))
    unshared = all(options.get(name) is None for name in ("sharex", "sharey"))
    is_plain = type(ax) is Axes and type(fig) is Figure and options.keys() <= _PLAIN_OPTIONS
    if is_plain and in_a_grid and unshared and (blank := next(filter(_Blank.fits, _blanks), None)):
        place = SubplotSpec._from_subplot_args(fig, args)
        blank.copy_into(ax, fig)
        ax.set_subplotspec(place)
        ax.set_label(options.get("label", ""))
    else:
        _BUILD(ax, fig, *args, **options)


class _Blank:
    def __init__(self) -> None:
        self._settings = dict(dict.items(rcParams))
        self._ticks = _kind_of_ticks()
        figure, ax = Figure(), Axes.__new__(Axes)
        _BUILD(ax, figure, 1, 1, 1)
        file = io.BytesIO()
        _Packer(file, _surroundings(ax, figure)).pack(vars(ax))
        self._packed = file.getvalue()

    def fits(self) -> bool:
        with suppress(ValueError):  # a setting holds arrays
            return self._ticks is _kind_of_ticks() and dict.__eq__(self._settings, rcParams)
        return False

    def copy_into(self, ax: Axes, figure: Figure) -> None:
        unpacker = _Unpacker(self._packed, _surroundings(ax, figure))
        vars(ax).update(unpacker.load())
        for transform, basis in unpacker.load():
            transform.set_children(basis)
        Artist.set_figure(ax, figure)  # by which the figure reader tells who made it


def _kind_of_ticks() -> type:
    """While a figure is only read, its ticks are put off, and new axes differ."""
    return type(vars(Axis)["majorTicks"])


def _surroundings(ax: Axes, figure: Figure) -> list[Any]:
    """What the parts of the axes refer to, and a copy has its own of."""
    return [ax, figure, figure.transSubfigure, figure.dpi_scale_trans]


class _Packer(pickle.Pickler):
    """Matplotlib's own pickles forget whom an artist or a transform tells of a change."""

    def __init__(self, file: io.BytesIO, surroundings: list[Any]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._places = {id(each): place for place, each in enumerate(surroundings)}
        self._transforms = {id(each): each for each in surroundings[2:]}

    def pack(self, parts: dict[str, Any]) -> None:
        """The parts, and then each transform with one that it is based on."""
        self.dump(parts)
        own = {key: each for key, each in self._transforms.items() if key not in self._places}
        bases = list(self._transforms.values())
        self.dump([(own[key], basis) for basis in bases for key in basis._parents if key in own])

    def persistent_id(self, obj: Any) -> int | None:
        return self._places.get(id(obj))

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, TransformNode):
            self._transforms[id(obj)] = obj
            state = {**vars(obj), "_parents": {}, "_invalid": vars(TransformNode)["_INVALID_FULL"]}
        elif isinstance(obj, Artist):
            state = vars(obj)
        else:
            return NotImplemented
        return vars(copyreg)["__newobj__"], (type(obj),), state


class _Unpacker(pickle.Unpickler):
    def __init__(self, packed: bytes, surroundings: list[Any]) -> None:
        super().__init__(io.BytesIO(packed))
        self._surroundings = surroundings

    def persistent_load(self, pid: int) -> Any:
        return self._surroundings[pid]
