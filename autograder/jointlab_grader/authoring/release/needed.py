"""Leaves out of a student's `jointlab` folder the pictures and data of other homeworks."""

import json
import re
from collections.abc import Iterator

from jointlab_grader.model.files import Files

# Each of these parts ships only if it is imported. A package takes its data files along.
_OPTIONAL = re.compile(r"jointlab/(?:data(?=/)|(?:show|plot_checks)/(?!__init__)\w+)")
_IMPORT = re.compile(r"^\s*(?:from +(jointlab[\w.]*) +)?import +(\([^)]*\)|.*)", re.MULTILINE)


def without_unused_parts(files: Files) -> Files:
    """Less the optional parts that no import reaches from the files that always ship."""
    kept: Files = {}
    imported = {""}
    while added := {
        name: content
        for name, content in files.items()
        if name not in kept and _optional_part(name) in imported
    }:
        kept |= added
        for name, content in added.items():
            imported |= {_optional_part(f"{path}/") for path in _imports(_code(name, content))}
    return kept


def _optional_part(path: str) -> str:
    part = _OPTIONAL.search(path)
    return part[0] if part else ""


def _code(name: str, content: bytes) -> str:
    if name.endswith(".ipynb"):
        return "\n".join("".join(cell["source"]) for cell in json.loads(content)["cells"])
    return content.decode(errors="replace") if name.endswith(".py") else ""


def _imports(code: str) -> Iterator[str]:
    """The path of all that may be a module. Cells may hold magics, so they are not parsed."""
    for package, names in _IMPORT.findall(code):
        for name in re.findall(r"[\w.]+|\*", names):
            yield f"{package}.{name}".lstrip(".").replace(".", "/")
