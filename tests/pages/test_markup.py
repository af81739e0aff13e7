"""Anybody's Markdown, formulas and outputs are shown, and never run or load anything."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from jointlab_grader.model.course import PACKAGED
from jointlab_grader.model.work import Cell
from jointlab_grader.pages.markup import coloured, markdown, within_limits
from jointlab_grader.pages.outputs import output
from jointlab_grader.pages.sanitise import TAGS
from pages.samples import ATTACKS, PNG


def soup(html):
    return BeautifulSoup(html, "html.parser")


def assert_inert(html):
    for tag in soup(html).find_all():
        assert tag.name in TAGS
        assert not [a for a in tag.attrs if a.startswith("on") or a in ("style", "class", "id")]
        assert tag.get("src", "data:image/").startswith("data:image/")
        assert tag.get("href", "https://").startswith(("http://", "https://"))


def test_markdown_and_mathematics_are_set():
    page = soup(markdown("**So** $\\sqrt{1-\\rho^2}$, and\n\n$$\\frac{a}{b}$$\n\n|x|\n|-|\n|1|"))
    assert page.strong.text == "So"
    assert page.select_one("math[display=inline] msqrt").text == "1−ρ2"
    assert page.select_one("math[display=block] mfrac")
    assert page.td.text == "1"


@pytest.mark.parametrize(
    "text", ["It costs $5 and $10.", "x<y and z>w", "use <name> here", "<script>alert(1)</script>"]
)
def test_text_that_looks_like_markup_is_not_lost(text):
    assert soup(markdown(text)).text.strip() == text


@pytest.mark.parametrize("latex", [r"\left( x", r"x^", r"\newcommand{\a}{\a\a}\a", "{" * 1500])
def test_a_formula_that_cannot_be_set_is_shown_as_typed(latex):
    assert soup(markdown(f"${latex}$")).code.text == latex


@pytest.mark.parametrize("homework", PACKAGED.homeworks, ids=lambda homework: homework.name)
def test_every_formula_of_the_homeworks_is_set(homework):
    for cell in homework.blank_cells:
        if cell.kind == "markdown":
            page = soup(markdown(cell.source))
            assert "$" not in page.text
            assert "\\" not in page.text


def test_pictures_inside_the_notebook_are_shown():
    address = f"data:image/png;base64,{PNG}"
    text = f'![](attachment:my%20plot.png) ![]({address}) <img src="attachment:my plot.png">'
    page = soup(markdown(text, {"my plot.png": {"image/png": PNG}}))
    assert [picture["src"] for picture in page.select("img")] == [address] * 3


def test_a_large_inline_picture_does_not_count_as_long_text():
    page = soup(markdown(f"**See** ![](data:image/png;base64,{'A' * 1_000_000})"))
    assert page.strong
    assert len(page.img["src"]) > 1_000_000


@pytest.mark.parametrize(
    "text",
    [
        "![](attachment:a)" * 1000,
        "[a]: http://" + "x" * 9000 + "\n\n" + "[a]" * 3000,
        "|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250,
    ],
    ids=["pictures", "links", "table"],
)
def test_a_short_text_cannot_make_a_huge_page(text):
    assert len(markdown(text, {"a": {"image/png": "A" * 10_000}})) < 100_000


def test_cells_past_the_limit_are_counted_and_left_out():
    shown = within_limits([Cell("markdown", "x" * 900)] * 10, 3000)
    assert len(shown) == 4
    assert "7 more cells" in shown[-1].source


@pytest.mark.parametrize(
    ("saved", "selector", "text"),
    [
        ({"output_type": "stream", "text": "\x1b[31m0.26\x1b[0m\n"}, "pre", "0.26"),
        ({"output_type": "error", "ename": "KeyError", "evalue": "<3>"}, "pre", "KeyError: <3>"),
        ({"data": {"text/html": "<style>a{}</style><table><td>7</table>"}}, "td", "7"),
        ({"data": {"text/html": "<script>plot()</script>", "text/plain": "Fig"}}, "pre", "Fig"),
        ({"data": {"text/latex": "$x$", "text/plain": "x"}}, "math", "x"),
        ({"data": {"image/svg+xml": ["<svg>", "</svg>"]}}, "img[src^='data:image/svg']", ""),
    ],
)
def test_outputs(saved, selector, text):
    assert soup(output(saved)).select_one(selector).text == text


def test_colouring_keeps_every_line():
    code = '\ndef f():\n    """a\n    <b>"""\n\nx = 1'
    assert [soup(f"<pre>{line}</pre>").text for line in coloured(code).split("\n")] == code.split(
        "\n"
    )


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*ATTACKS, "$", "$$", "`", "\n\n", "<", '"', "\ud800", "<p "])))
def test_any_mixture_of_attacks_is_inert(pieces):
    text = "".join(pieces)
    assert_inert(markdown(text, {"a": {"image/png": text}}))
    for kind in ("text/html", "text/markdown", "text/plain", "image/png", "image/svg+xml"):
        assert_inert(output({"data": {kind: text}}))


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["data", "text", "image/png", "text/html", "a"]), inner)
    ),
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(JSON)
def test_outputs_and_attachments_may_hold_any_json(value):
    assert_inert(output(value))
    assert_inert(markdown("![](attachment:a)", {"a": value}))
