"""Fills a template. Every value is escaped or sanitised, so a student's text stays text."""

from functools import cache
from typing import Any

import jinja2

from jointlab_grader.model.scorecard import counted, points_text
from jointlab_grader.pages import choices, markup
from jointlab_grader.pages.answers import awaited
from jointlab_grader.pages.outputs import output

TEMPLATE_OPTIONS: dict[str, Any] = {
    "autoescape": True,
    "auto_reload": False,
    "undefined": jinja2.StrictUndefined,
    "trim_blocks": True,
    "lstrip_blocks": True,
}


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode(errors="replace")


def template_loader(*packages: str) -> jinja2.BaseLoader:
    """For the templates of `packages`, which may use the ones here."""
    names = (*packages, str(__package__))
    return jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in names])


def add_filters(environment: jinja2.Environment) -> None:
    environment.filters.update(
        points_text=points_text,
        signed=_signed,
        counted=counted,
        awaited=awaited,
        prose=markup.prose,
        markdown=markup.markdown,
        comment=markup.comment,
        inline=markup.inline,
        coloured=markup.coloured,
        cut_short=markup.cut_short,
        output=output,
        option_named=choices.option_named,
        options=choices.options,
        without_options=choices.without_options,
    )


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(loader=template_loader(), **TEMPLATE_OPTIONS)
    add_filters(environment)
    return environment


def _signed(points: float) -> str:
    return f"{'−' if points < 0 else '+'}{points_text(abs(points), 2)}"
