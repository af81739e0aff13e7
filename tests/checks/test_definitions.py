"""The finder of answers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jointlab.definitions import checked, definitions, statements


@pytest.mark.parametrize(
    "cell",
    [
        "answer = 1",
        "answer: str = 'AD'",
        "def answer (X, k):\n    return X",
        "@cache\ndef answer(): return 1",
        "other, (answer, _) = f()",
        "other = 1; answer = 2",
        "if True:\n    answer = 1",
        "from mine import solve as answer",
        "%%time\nanswer = 1",
        "%time answer = 1",
        "!pip install x\nfiles = !ls\nnp.cov?\nanswer = 1",
        "    answer = 1",
        "answer = [\n1,\n2]\nprint(answer",
        "print(1\ndef answer():\n    return 1",
        "def answer(X)\n    return X",
        "answer = [1, 2",
    ],
)
def test_a_definition_is_found(cell):
    (found,) = definitions(cell, "answer")
    assert not found.is_blank


@pytest.mark.parametrize(
    "cell",
    [
        "# answer = 1",
        "'''\nanswer = 1\n'''",
        "def f():\n    answer = 1",
        "f(\nanswer=1)",
        "answer == 1",
        "[1 for answer in x]",
    ],
)
def test_a_lookalike_is_not(cell):
    assert definitions(cell, "answer") == []


@pytest.mark.parametrize(
    "cell",
    ["a = ...", "a = {'x': ..., 'y': ...}", "def a():\n    'Text.'\n    ...\n    return ..."],
)
def test_a_blank_is_known(cell):
    assert [found.is_blank for found in statements(cell)] == [True]


def test_a_typed_value_is_told_from_a_computed_one():
    cell = "a: list = ['A', 'D']\nb = 1 / 3\nc = f(1)\nd = b"
    assert [found.is_typed for found in statements(cell)] == [True, True, False, False]


def test_only_the_notebooks_names_are_read():
    (found,) = statements("def f(x, k=K):\n    y = g(x)\n    return [z * scale for z in y]")
    assert found.reads == {"K", "g", "scale"}


def test_an_error_is_placed_among_sound_statements():
    found = statements("a = '''\nb = 1\n'''\ndef f():\n    return (\nc = 3")
    assert [(set(s.defines), bool(s.error)) for s in found] == [
        ({"a"}, False),
        ({"f"}, True),
        ({"c"}, False),
    ]
    assert "line 5" in found[1].error


def test_checks_are_found_outside_comments():
    assert checked("grader.check('a')\n# grader.check('b')\ng.check(question=\"c\")") == {"a", "c"}


PIECES = ["a = 1", "def f(x):", "    return x", "(", ")", "'''", "%time", "!", "@d", "else:", "\\"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=12))
def test_any_text_is_read_and_a_first_answer_survives_it(lines):
    found = statements("\n".join(["answer = 'AD'", "b = 2", *lines]))
    assert (found[0].defines, found[0].error) == ({"answer"}, "")
    assert all(
        statement.form and "answer" not in statement.reads
        for statement in found
        if statement.text.strip()
    )


@pytest.mark.parametrize(
    "cell", ["(" * 10**5, "1" + "+1" * 50_000, "(\n" * 50_000, "x" * 10**6], ids=range(4)
)
def test_a_huge_statement_is_passed_over(cell):
    assert definitions(f"answer = 1\n{cell}", "answer")[0].is_typed
