"""A notebook reduced to what grading needs."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Cell:
    kind: Literal["code", "markdown"]
    source: str
    id: str = field(default="", compare=False)
    outputs: tuple[Any, ...] = field(default=(), compare=False)
    attachments: Mapping[str, Any] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Work:
    """One attempt: the cells in order, and the student's own files from beside the notebook."""

    file: str
    cells: tuple[Cell, ...]
    # Keys are safe relative POSIX paths, such as "helpers.py".
    helpers: Mapping[str, bytes] = field(default_factory=dict)

    def fingerprint(self) -> str:
        """Changes when anything that could affect a mark changes."""
        cells = [(cell.kind, cell.source) for cell in self.cells]
        helpers = {path: hashlib.sha256(data).hexdigest() for path, data in self.helpers.items()}
        return hashlib.sha256(json.dumps([cells, helpers], sort_keys=True).encode()).hexdigest()
