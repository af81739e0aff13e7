"""Keeps code right that was written with earlier NumPy, SciPy or Matplotlib, as on Colab."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import matplotlib.cm
import matplotlib.pyplot as plt
import numpy as np
import scipy.integrate

_RENAMED = {
    np: {
        "trapz": "trapezoid",
        "product": "prod",
        "cumproduct": "cumprod",
        "alltrue": "all",
        "sometrue": "any",
        "round_": "round",
        "row_stack": "vstack",
        "mat": "asmatrix",
        "float_": "float64",
        "in1d": "isin",
        "NaN": "nan",
        "NAN": "nan",
        "Inf": "inf",
        "Infinity": "inf",
        "infty": "inf",
    },
    scipy.integrate: {"simps": "simpson", "trapz": "trapezoid", "cumtrapz": "cumulative_trapezoid"},
}
_QUANTILES = ("percentile", "quantile", "nanpercentile", "nanquantile")
# By NumPy's function, each keyword's new name, or None for one that never had an effect.
_KEYWORDS: dict[str, dict[str, str | None]] = {
    "corrcoef": {"bias": None, "ddof": None},
    "reshape": {"newshape": "shape"},
    **{name: {"interpolation": "method"} for name in _QUANTILES},
}


def install() -> None:
    for module, names in _RENAMED.items():
        for old, new in names.items():
            vars(module).setdefault(old, getattr(module, new))
    for name, keywords in _KEYWORDS.items():
        setattr(np, name, _taking(keywords, getattr(np, name)))
    for name in ("eig", "eigvals"):
        setattr(np.linalg, name, _real_if_possible(getattr(np.linalg, name)))
    vars(matplotlib.cm).setdefault("get_cmap", plt.get_cmap)
    styles: dict[str, Any] = plt.style.library
    styles.update({name.replace("-v0_8", ""): style for name, style in styles.items()})


def _taking(renamed: dict[str, str | None], function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def as_before(*args: Any, **keywords: Any) -> Any:
        kept = {new: value for old, value in keywords.items() if (new := renamed.get(old, old))}
        return function(*args, **kept)

    return as_before


def _real_if_possible(decompose: Callable[..., Any]) -> Callable[..., Any]:
    """NumPy now gives complex arrays even for a covariance, which `arctan2` refuses."""

    @wraps(decompose)
    def as_before(a: Any) -> Any:
        result = decompose(a)
        has_vectors = isinstance(result, tuple)
        if np.iscomplexobj(a) or (result[0] if has_vectors else result).imag.any():
            return result
        return type(result)(*(part.real for part in result)) if has_vectors else result.real

    return as_before
