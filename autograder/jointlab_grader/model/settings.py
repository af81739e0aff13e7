"""Reads settings.toml, in which an instructor adapts a homework."""

import math
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from jointlab_grader.model.errors import AuthorError, did_you_mean

SETTINGS_FILE = "settings.toml"
COURSE_KEYS = ("course", "demo")
HOMEWORK_KEYS = ("course", "due", "column", "omit", "libraries", "points")

_LIBRARY = re.compile(r"[A-Za-z0-9][\w.-]*")
_EXAMPLES = {
    "course": 'course = "Probability 101"',
    "due": "due = 2030-03-01 17:00:00, or due = 2030-03-01, without quotes",
    "demo": 'demo = "my_homework"',
    "column": 'column = "Homework 2"',
    "omit": 'omit = ["first_name", "second_name"]',
    "libraries": 'libraries = ["statsmodels"], with no versions: the installed ones are used',
    "points": "[points] on a line of its own, and below it lines such as first_name = 10",
}


@dataclass(frozen=True)
class Settings:
    path: Path
    course: str = ""
    demo: str = ""
    due: datetime | None = None
    column: str | None = None
    omit: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()
    points: Mapping[str, float] = field(default_factory=dict)

    def require_known(self, questions: Collection[str]) -> None:
        for name in (*self.omit, *self.points):
            if name not in questions:
                raise self.error(
                    name, f"no question is called {name!r}. {did_you_mean(name, questions)}"
                )

    def error(self, word: str, problem: str) -> AuthorError:
        """An error at the first line that holds `word` outside a comment."""
        for number, line in enumerate(_text(self.path).splitlines(), start=1):
            if re.search(rf"(?<!\w){re.escape(word)}(?!\w)", line.partition("#")[0]):
                return AuthorError(self.path, number, problem)
        return AuthorError(self.path, None, problem)


def load_settings(path: Path, allowed: Collection[str]) -> Settings:
    """The file is optional, and so is each key."""
    error = Settings(path).error
    try:
        table = tomllib.loads(_text(path)) if path.exists() else {}
    except tomllib.TOMLDecodeError as problem:
        raise _syntax_error(path, problem) from None

    values = {}
    for key, given in table.items():
        if key not in allowed:
            advice = did_you_mean(key, allowed)
            if isinstance(given, int | float) and "points" in allowed:
                advice = "A question's points go below a line [points]."
            raise error(key, f"there is no setting {key!r} in this file. {advice}")
        values[key] = _value(key, given)
        if values[key] is None:
            raise error(key, f"write {_EXAMPLES[key]}.")
    for name, points in values.get("points", {}).items():
        if name in _EXAMPLES and not _is_number(points):
            raise error(name, f"move {name!r} above [points]: all below that line is points.")
        if not _is_number(points) or not 0 < points < math.inf:
            raise error(
                name,
                f"the points of {name!r} must be a number above 0, without quotes. "
                "To drop a question, list it in `omit`.",
            )
    return Settings(path, **values)


def _value(key: str, given: Any) -> Any:
    """None if `given` is not of the kind that `key` takes."""
    if isinstance(given, str) and key in ("omit", "libraries"):
        given = [given]
    match key, given:
        case "course" | "column" | "demo", str():
            return given
        case "due", datetime():
            return given
        case "due", date():
            return datetime.combine(given, time(23, 59, 59))
        case "omit", list() if all(isinstance(name, str) for name in given):
            return tuple(given)
        case "libraries", list() if all(_LIBRARY.fullmatch(str(name)) for name in given):
            return tuple(map(str, given))
        case "points", dict():
            return given
    return None


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise AuthorError(path, None, "save this file as UTF-8.") from None


def _syntax_error(path: Path, problem: tomllib.TOMLDecodeError) -> AuthorError:
    lines = _text(path).splitlines()
    place = re.search(r"at line (\d+)", str(problem))
    number = min(int(place[1]), len(lines)) if place else len(lines)
    key = lines[number - 1].partition("=")[0].strip()
    advice = f"Write {_EXAMPLES[key]}." if key in _EXAMPLES else "Text goes in straight quotes."
    return AuthorError(path, number, f"{str(problem).partition(' (at ')[0]}. {advice}")
