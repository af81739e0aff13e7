"""The saved outputs of a notebook's cells, as HTML."""

import re
from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from jointlab_grader.pages.markup import MAX_CHARACTERS, markdown
from jointlab_grader.pages.sanitise import joined, picture_address, sanitised

_MAX_TAGS = 10_000
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def output(saved: Any) -> Markup:
    """The richest form of an output that can be shown without running anything."""
    if not isinstance(saved, Mapping):
        return Markup()
    if saved.get("output_type") == "error":
        return _text(f"{saved.get('ename')}: {saved.get('evalue')}")
    bundle = saved.get("data")
    if not isinstance(bundle, Mapping):
        return _text(joined(saved.get("text")))
    if address := picture_address(bundle):
        return Markup('<img src="{}" alt="A picture that this cell showed">').format(address)
    if text := joined(bundle.get("text/markdown") or bundle.get("text/latex")):
        return markdown(text)
    page = joined(bundle.get("text/html"))
    if page.count("<") <= _MAX_TAGS and ((clean := sanitised(page)).striptags() or "<img" in clean):
        return clean
    return _text(joined(bundle.get("text/plain")))


def _text(text: str) -> Markup:
    text = _TERMINAL_COLOUR.sub("", text).rstrip()
    if (more := len(text) - MAX_CHARACTERS) > 0:
        text = f"{text[:MAX_CHARACTERS]}\n… and {more:,} more characters"
    return Markup("<pre>{}</pre>").format(text) if text else Markup()
