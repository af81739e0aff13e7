"""A right answer is right in any form, and a wrong one is told at which stage it fails."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jointlab import check, choices
from jointlab.compare import Close
from jointlab.plain import plain
from jointlab.verdict import WrongAnswer

TABLE = np.array([[0.1, 0.2, 0.3], [0.4, -0.5, 0.6]])
seeded = settings(derandomize=True, deadline=None, database=None)


def cause(attempt, *args):
    with pytest.raises(WrongAnswer) as verdict:
        attempt(*args)
    return verdict.value.cause


@pytest.mark.parametrize(
    "form",
    [np.ndarray.tolist, pd.DataFrame, np.float32, np.complex128, np.ma.array, list, tuple, iter],
)
def test_an_array_may_come_in_any_form(form):
    check.returns({"f": lambda: form(TABLE)}, "f", (), TABLE)
    assert cause(check.returns, {"f": lambda: form(TABLE + 0.01)}, "f", (), TABLE) == "wrong-values"


@pytest.mark.parametrize(
    "half",
    [0.5, np.float32(0.5), np.array([0.5]), pd.Series([0.5]), Fraction(1, 2), Decimal("0.5")],
)
def test_a_number_may_come_in_any_form(half):
    assert check.value({"p": half}, "p") == 0.5


def stub():
    """A docstring and nothing else."""
    ...


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (..., "not-answered"),
        (stub, "not-answered"),
        (TABLE, "wrong-type"),
        (lambda: 1 / 0, "raises-an-error"),
        (lambda: print(end=""), "returns-nothing"),
        (lambda: "text", "wrong-type"),
        (lambda: TABLE * 1j, "wrong-type"),
        (lambda: TABLE.T, "wrong-shape"),
        (lambda: TABLE * np.nan, "not-finite"),
        (lambda: -TABLE, "wrong-values"),
    ],
)
def test_feedback_goes_in_stages(answer, expected):
    assert cause(check.returns, {"f": answer}, "f", (), TABLE) == expected


def test_only_whole_vectors_may_change_sign():
    rows = Close(signs="rows")
    rows(TABLE * [[-1], [1]], TABLE)
    assert cause(rows, np.abs(TABLE), TABLE) == "wrong-values"


@pytest.mark.parametrize(
    "typed",
    ["AC", "ca", "A, C", "a and c", "(A) (C)", ["A", "c"], {"C", "A"}, ("A.", "C."), ["AC"]],
)
def test_a_choice_may_be_typed_in_any_way(typed):
    assert choices.chosen(plain(typed), "ABCD") == {"A", "C"}


@pytest.mark.parametrize("typed", ["", [], "AZ", 1.5, True, [0, 2], {"A": 1}])
def test_what_is_no_choice_is_a_wrong_format(typed):
    assert cause(choices.chosen, plain(typed), "ABCD") == "wrong-format"


@seeded
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text("ABab1, ") | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["x", "y", 1]), inner),
        max_leaves=6,
    )
)
def test_any_answer_is_read_or_gets_a_verdict(answer):
    for read, valid in (
        (lambda: choices.chosen(plain(answer), "AB"), lambda found: found <= {"A", "B"}),
        (lambda: choices.matched(plain(answer), "xy", "AB"), lambda found: {*found} <= {"x", "y"}),
        (lambda: check.numbers(plain(answer)), lambda found: found.dtype == float),
    ):
        try:
            assert valid(read())
        except WrongAnswer as verdict:
            assert verdict.problem
