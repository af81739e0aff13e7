"""Chooses the gradebook column of a homework. A wrong guess overwrites grades, so none is made."""

import re

from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import UsageError
from jointlab_grader.platforms.gradebook import Column, Gradebook
from jointlab_grader.platforms.spelling import folded


def choose_column(book: Gradebook, homework: Homework, wanted: str | None) -> Column:
    if not book.columns:
        raise UsageError(f"{book.table.path} has no column for marks; add the assignment first")
    if book.is_for_one_assignment and not wanted:
        found = book.columns
    elif wanted := wanted or homework.column:
        found = _named(book.columns, folded(wanted))
    else:
        found = [column for column in book.columns if _is_plainly(column.title, homework)]
    if len(found) == 1:
        return found[0]
    sought = repr(wanted) if wanted else f"plainly {homework.name}"
    problem = f"more than one column is {sought}" if found else f"no column is {sought}"
    candidates = ", ".join(repr(column.heading) for column in found or book.columns)
    raise UsageError(f"{book.table.path}: {problem}; name one with --column: {candidates}")


def _named(columns: list[Column], wanted: str) -> list[Column]:
    as_words = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w|[.,]\d)")
    return (
        [column for column in columns if folded(column.heading) == wanted]
        or [column for column in columns if folded(column.title) == wanted]
        or [column for column in columns if as_words.search(folded(column.title))]
        or [column for column in columns if re.findall(r"\d+", column.heading)[-1:] == [wanted]]
    )


def _is_plainly(title: str, homework: Homework) -> bool:
    """The homework's number, then only words of its name or title; or its name or title in full."""
    words, name, full_title = _words(title), _words(homework.name), _words(homework.title)
    if words in (name, full_title):
        return True
    number = _words(homework.name.split("_")[0])
    if not any(word.isdigit() for word in number) or words[: len(number)] != number:
        return False
    return all(word in name + full_title and not word.isdigit() for word in words[len(number) :])


def _words(text: str) -> list[str]:
    """So that `hw04` is `Homework 4`, and `components` is `Component`."""
    found = re.findall(r"[^\W\d_]+|\d+", re.sub(r"home ?work", "hw ", folded(text)))
    return [word.lstrip("0").removesuffix("s") or word for word in found]
