"""What students are told, in plain text and in HTML. Text between backticks is code."""

import html
import re
from collections.abc import Sequence

from jointlab.progress import BLANK, FAILING, PASSED, Listed, Standing

Forms = dict[str, str]  # by MIME type

_COLOURS = {PASSED: "#009E73", FAILING: "#D55E00", BLANK: "#999999"}
_BOX = '<div style="border-left: 4px solid {colour}; padding: 0.2em 0.8em">{body}</div>'
_CELL = '<{tag} style="text-align: left; padding: 0.2em 0.6em; {style}">{body}</{tag}>'
_ONE_LINE = "white-space: nowrap"


def box(state: str, headline: str, notes: Sequence[str] = ()) -> Forms:
    body = marked_up(headline)
    if notes:
        body += "<ul>" + "".join(f"<li>{marked_up(note)}</li>" for note in notes) + "</ul>"
    return {
        "text/plain": "\n- ".join([headline, *notes]),
        "text/html": _BOX.format(colour=_COLOURS[state], body=body),
    }


def check_result(name: str, standing: Standing) -> Forms:
    if standing.state == PASSED:
        verdict = standing.caveat or "Passed the public checks."
        return box(PASSED, f"✓ `{name}` {verdict}", standing.notes)
    if standing.state == BLANK:
        return box(BLANK, f"`{name}` is not answered yet.", standing.notes)
    return box(FAILING, f"✗ `{name}` needs another look:", standing.notes)


def table(rows: Sequence[tuple[Listed, Standing]]) -> Forms:
    """A row for each question, with the first of its notes."""
    lines = []
    page = [_row("th", ["Question", "State", "Note"])]
    for question, standing in rows:
        note = "Only its format is checked." if standing.caveat else ""
        note = standing.notes[0] if standing.notes else note
        texts = [f"{question.number}. `{question.name}`", standing.state, note]
        lines.append(f"{question.number:2}. {question.name:30} {standing.state:8} {note}".rstrip())
        page.append(_row("td", texts, _COLOURS.get(standing.state, _COLOURS[BLANK])))
    return {"text/plain": "\n".join(lines), "text/html": f"<table>{''.join(page)}</table>"}


def marked_up(text: str) -> str:
    return re.sub(r"`([^`]*)`", r"<code>\1</code>", html.escape(text))


def _row(tag: str, texts: Sequence[str], colour: str = "transparent") -> str:
    styles = [
        f"border-left: 4px solid {colour}; {_ONE_LINE}",
        f"font-weight: bold; {_ONE_LINE}",
        "",
    ]
    cells = (
        _CELL.format(tag=tag, style=style, body=marked_up(text))
        for text, style in zip(texts, styles, strict=True)
    )
    return f"<tr>{''.join(cells)}</tr>"
