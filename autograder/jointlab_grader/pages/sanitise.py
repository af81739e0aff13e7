"""Reduces anybody's HTML to text, structure, mathematics and pictures that it carries itself."""

import base64
import re
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import unquote

import nh3
from markupsafe import Markup

Bundle = Mapping[str, Any]  # one thing in several media types, as a notebook keeps it

_HTML = """a b blockquote br caption center code dd del details div dl dt em font h1 h2 h3 h4 h5 h6
    hr i img kbd li mark ol p pre s small span strong sub summary sup table tbody td tfoot th
    thead tr u ul"""
_MATHML = """math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mroot mrow mspace
    msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
TAGS = {*_HTML.split(), *_MATHML.split()}

# No class, id or style, with which text could pose as a part of the page.
_ATTRIBUTES = {
    "a": {"href"},
    "img": {"src", "alt", "width"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "math": {"display"},
    "mfrac": {"linethickness"},
    "mi": {"mathvariant"},
    "mo": {"accent", "fence", "form", "movablelimits", "stretchy"},
    "mover": {"accent"},
    "mspace": {"width"},
    "mtext": {"mathvariant"},
    "mstyle": {"displaystyle"},
}
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
_MOST_REPEATS = 3  # of one picture in a cell, since each is a whole copy
_BASE64 = re.compile(r"[A-Za-z0-9+/=\s]+")
_ELSEWHERE = """<svg xmlns="http://www.w3.org/2000/svg" width="330" height="36">
<text x="12" y="23" font-family="sans-serif" font-size="14" fill="#535f6e"
>A picture that is not inside the notebook</text></svg>"""


def sanitised(html: str, attachments: Mapping[str, Bundle] | None = None) -> Markup:
    """`attachments` are the pictures that were pasted into the cell."""
    return Markup(
        nh3.clean(
            html.encode(errors="replace").decode(),  # JSON can hold half of a surrogate pair
            tags=TAGS,
            attributes=_ATTRIBUTES,
            attribute_filter=partial(_address, attachments or {}, Counter()),
            url_schemes={"http", "https", "data", "attachment"},
        )
    )


def picture_address(bundle: Any) -> str:
    """A `data:` address, or "" if it holds no picture. In an <img>, an SVG cannot run or load."""
    for kind in _PICTURES if isinstance(bundle, Mapping) else ():
        data = joined(bundle.get(kind)).strip()
        if data.startswith("<"):
            data = base64.b64encode(data.encode(errors="replace")).decode()
        if _BASE64.fullmatch(data):
            return f"data:{kind};base64,{''.join(data.split())}"
    return ""


def joined(text: Any) -> str:
    """A notebook keeps text as a string or as a list of lines."""
    if isinstance(text, list):
        return "".join(map(str, text))
    return text if isinstance(text, str) else ""


def _address(
    attachments: Mapping[str, Bundle], shown: Counter[str], tag: str, name: str, value: str
) -> str | None:
    """It must not raise, or nh3 would keep the value as it came."""
    if name == "href":
        return value if re.match("https?://", value) else None
    if name != "src" or value.startswith(tuple(f"data:{kind}" for kind in _PICTURES)):
        return value
    file = unquote(value.removeprefix("attachment:"))
    shown[file] += 1
    if shown[file] > _MOST_REPEATS:
        return None
    pasted = attachments.get(file, {})
    return picture_address(pasted) or picture_address({"image/svg+xml": _ELSEWHERE})
