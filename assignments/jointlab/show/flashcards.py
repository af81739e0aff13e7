"""Cards that open on a click.

They are plain HTML, with no script, widget or LaTeX, which notebook viewers treat in different
ways. They set no background or text colour, so that they suit light and dark themes.
"""

from collections.abc import Mapping
from html import escape

from IPython.display import HTML, display

from jointlab.show import SKY

_DECK = '<div style="display: flex; flex-wrap: wrap; align-items: flex-start">{cards}</div>'
_CARD = (
    '<details style="width: 15em; margin: 0.3em; padding: 0.6em 0.8em; border: 2px solid {colour};'
    ' border-radius: 6px"><summary style="cursor: pointer"><b>{front}</b></summary>'
    '<p style="margin: 0.5em 0 0; text-align: left">{back}</p></details>'
)


def deal(cards: Mapping[str, str]) -> None:
    """Shows each key, with its value hidden until the key is clicked."""
    faces = (
        _CARD.format(colour=SKY, front=escape(front), back=escape(back))
        for front, back in cards.items()
    )
    display(HTML(_DECK.format(cards="".join(faces))))
