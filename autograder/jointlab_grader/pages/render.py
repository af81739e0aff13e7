"""Fills a template. Every value is escaped, so a student's text stays text."""

import re
from functools import cache

import jinja2
from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from jointlab_grader.model.scorecard import counted, plain


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode(errors="replace")


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(plain=plain, counted=counted, prose=_prose, markdown=_markdown)
    return environment


@cache
def _markdown(text: str) -> Markup:
    """Only for the course's own prompts and rubrics."""
    return Markup(MarkdownIt("commonmark", {"html": False}).render(text))


def _prose(text: str) -> Markup:
    """Escapes `text`, and then honours its `backticks`."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))
