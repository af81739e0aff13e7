"""Fills a template. Every value is escaped or sanitised, so a student's text stays text."""

from functools import cache

import jinja2

from jointlab_grader.model.scorecard import counted, plain
from jointlab_grader.pages import choices, markup
from jointlab_grader.pages.outputs import output


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode(errors="replace")


def new_environment(*packages: str) -> jinja2.Environment:
    """For the templates of `packages`, which may use the ones here."""
    loaders = [jinja2.PackageLoader(package) for package in (*packages, str(__package__))]
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        plain=plain,
        signed=_signed,
        counted=counted,
        prose=markup.prose,
        markdown=markup.markdown,
        comment=markup.comment,
        inline=markup.inline,
        coloured=markup.coloured,
        output=output,
        options=choices.options,
        without_options=choices.without_options,
    )
    return environment


@cache
def _environment() -> jinja2.Environment:
    return new_environment()


def _signed(points: float) -> str:
    return f"{'−' if points < 0 else '+'}{plain(abs(points), 2)}"
