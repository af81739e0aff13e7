"""What the warm process imports."""

import pkgutil
from pathlib import Path

import jointlab

_USUAL = (
    "corner",
    "jointlab.data",
    "jointlab.export",
    "jointlab.notebook",
    "pandas",
    "scipy.stats",
    "seaborn",
    "sklearn.datasets",
    "sklearn.decomposition",
    "sklearn.model_selection",
    "sklearn.neighbors",
    "sklearn.preprocessing",
)


def libraries(code: str | None = None) -> list[str]:
    """Those that notebooks often use or, for the `code` of one notebook, those that it names."""
    pictures = pkgutil.iter_modules([str(Path(jointlab.__file__).with_name("show"))])
    names = [*_USUAL, *(f"jointlab.show.{module.name}" for module in pictures)]
    return [name for name in names if code is None or name.rpartition(".")[2] in code]
