"""Markdown, mathematics and code as HTML that needs neither a script nor the network."""

import html
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import tostring

import pygments
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from jointlab_grader.grading.written import INLINE_PICTURE
from jointlab_grader.model.work import Cell
from jointlab_grader.pages.sanitise import TAGS, Bundle, sanitised

# Longer text is shown as it was typed, so that one notebook cannot hold up a page.
MAX_CHARACTERS = 20_000
MAX_FORMULA = 2_000

_UNKNOWN_TAG = re.compile(rf"<(?!!--|/?(?:{'|'.join(TAGS)})[\s/>])", re.IGNORECASE)
_MACRO = re.compile(r"\\(def|let|(re|provide)?(new)?(command|environment)|DeclareMathOperator)\b")


def markdown(text: str, attachments: Mapping[str, Bundle] | None = None) -> Markup:
    """As Jupyter shows a text cell, except that a tag which it would drop stays as text."""
    pictures = dict(attachments or {})

    def attach(inline: re.Match[str]) -> str:  # the parser is slow on megabytes of base64
        kind, data = inline[0].removeprefix("data:").split(";base64,")
        name = f"inline-{inline.start()}"
        pictures[name] = {kind: data}
        return f"attachment:{name}"

    text = INLINE_PICTURE.sub(attach, text)
    lines = text.split("\n")
    table_cells = len(lines) * max(line.count("|") for line in lines)  # short rows are filled up
    if max(len(text), table_cells) > MAX_CHARACTERS:
        return Markup("<pre>{}</pre>").format(text)
    return sanitised(_html(text), pictures) if pictures else _without_pictures(text)


def within_limits(cells: Sequence[Cell], characters: int) -> list[Cell]:
    """The cells that fit, and a note in place of the rest. Pictures do not count."""
    for number, cell in enumerate(cells):
        characters -= _cost(INLINE_PICTURE.sub("", cell.source))
        characters -= sum(_cost(str(saved)) for saved in cell.outputs)
        if characters < 0:
            note = f"*Too long to show here: {len(cells) - number:,} more cells follow.*"
            return [*cells[:number], Cell("markdown", note)]
    return list(cells)


def _cost(text: str) -> int:
    return 100 + min(len(text), MAX_CHARACTERS)  # beyond that it is not parsed


def comment(text: str) -> Markup:
    """What a marker typed. It may quote a tag, so none is honoured."""
    return sanitised(_parser(tags=False).render(text))


@lru_cache(maxsize=1024)
def inline(text: str) -> Markup:
    """One line of Markdown, such as an option or a rubric item."""
    return sanitised(_parser(tags=False).renderInline(text))


def prose(text: str) -> Markup:
    """The grader's own sentences: plain text, in which `backticks` mark code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def cut_short(code: str) -> str:
    """Without the far end of very long lines, which hold data."""
    return re.sub(r"(?m)^(.{300}).{200,}", r"\1 …", code)


@lru_cache(maxsize=1024)
def coloured(code: str) -> Markup:
    """Python, line for line: no tag spans two lines."""
    if len(code) > MAX_CHARACTERS:
        return escape(code)
    return Markup(pygments.highlight(code, *_highlighter()).removesuffix("\n"))


@cache
def _highlighter() -> tuple[PythonLexer, HtmlFormatter[str]]:
    return PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)


@lru_cache(maxsize=256)  # every student's page repeats the prompts
def _without_pictures(text: str) -> Markup:
    return sanitised(_html(text))


def _html(text: str) -> str:
    return str(_parser(tags=True).render(text))


@cache
def _parser(*, tags: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": tags}).enable(["table", "strikethrough"])
    parser.disable("reference")  # with which one long address could be repeated without end
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_blank_lines=False,
        allow_digits=False,  # "$5 and $10" is no formula
        double_inline=True,
        renderer=lambda latex, options: _formula(latex, block=options["display_mode"]),
    )
    parser.use(amsmath_plugin, renderer=lambda latex: _formula(latex, block=True))
    parser.add_render_rule("html_inline", _raw_html)
    parser.add_render_rule("html_block", _raw_html)
    return parser


def _raw_html(renderer: Any, tokens: Sequence[Token], index: int, *unused: Any) -> str:
    return _UNKNOWN_TAG.sub("&lt;", tokens[index].content)


def _formula(latex: str, *, block: bool) -> str:
    """MathML, or the source of a formula that cannot be set."""
    source = f"<code>{escape(latex)}</code>"
    if len(latex) > MAX_FORMULA or _MACRO.search(latex):  # macros can expand without bound
        return source
    # The library knows `align*` but not `aligned`, and would number the lines of `align`.
    latex = re.sub(r"\\(begin|end)\{align(ed)?\}", r"\\\1{align*}", latex)
    latex = re.sub(r"\\(begin|end)\{equation\*?\}", "", latex)
    try:
        math = convert_to_element(latex, display="block" if block else "inline")
    except Exception:  # its errors share no base class
        return source
    for element in math.iter():
        element.text = html.unescape(element.text or "")  # it writes symbols as references
    return tostring(math, encoding="unicode")
