"""Puts a student's choices into words, from the question's prompt and the answer's cell."""

import ast
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from jointlab.choices import chosen
from jointlab.definitions import statements
from jointlab.verdict import WrongAnswer
from jointlab_grader.model.course import Question

_OPTION = re.compile(r"^[-*] \*\*(\w)[.)]\*\* +(.+(?:\n +\S.*)*)\n?", re.MULTILINE)
_NAMED = re.compile(r"^(\w) should not be chosen|does not go with (\w)\.")
_MAX_CODE = 5_000


@dataclass(frozen=True)
class Option:
    letter: str
    text: str  # Markdown
    chosen: bool
    items: tuple[str, ...] = ()  # in a matching question, those that were given this option


def without_options(prompt: str) -> str:
    return _OPTION.sub("", prompt)


def option_named(question: Question, problem: str) -> str:
    """The text of the option that a verdict on a choice is about, if there is one."""
    letter = "".join(found.groups("")) if (found := _NAMED.search(problem)) else ""
    return str(dict(_OPTION.findall(question.prompt)).get(letter, ""))


@lru_cache(maxsize=1024)
def options(question: Question, code: str) -> tuple[Option, ...]:
    """None if the prompt lists none, or if the cell alone does not say what was chosen."""
    texts = dict(_OPTION.findall(question.prompt))
    if not texts or len(code) > _MAX_CODE:
        return ()
    answer, letters = _typed_value(question.name, code), "".join(texts)
    try:
        if isinstance(answer, dict):
            given = {str(item): chosen(v, letters) for item, v in answer.items() if v is not ...}
            ticked = set[str]().union(*given.values())
        else:
            given, ticked = {}, chosen(answer, letters)
    except WrongAnswer:
        return ()
    return tuple(
        Option(letter, text, letter in ticked, tuple(i for i in given if letter in given[i]))
        for letter, text in texts.items()
    )


def _typed_value(name: str, code: str) -> Any:
    """The value of `name`, if the last statement to set or change it writes that value out."""
    found = [s for s in statements(code) if name in s.defines | s.changes and not s.is_blank]
    if not found or not found[-1].is_typed:
        return None
    try:
        return ast.literal_eval(found[-1].text.partition("=")[2].strip())
    except SyntaxError, ValueError, TypeError:
        return None
