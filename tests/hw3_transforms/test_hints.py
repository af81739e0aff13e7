"""What `verify` does not ask of a hint."""

import numpy as np
import pytest

from jointlab.compare import WRONG_VALUES
from jointlab.verdict import WrongAnswer
from jointlab_grader.authoring.samples import written_samples
from jointlab_grader.marking.loading import key
from jointlab_grader.model.course import PACKAGED

HOMEWORK = PACKAGED.homework("hw3_transforms")


def verdicts(name, code):
    env = {"np": np}
    exec(code, env)
    for label, step in key(HOMEWORK, name).as_otter_test().items():
        if label.startswith("test_"):
            try:
                step.test_func(env)
            except WrongAnswer as verdict:
                yield verdict


@pytest.mark.parametrize(
    "slip", [s for s in written_samples(HOMEWORK, "klt") if s.cause], ids=lambda s: s.cause
)
def test_a_slip_in_the_klt_is_recognised_on_singular_data_too(slip):
    causes = {verdict.cause for verdict in verdicts("klt", slip.code)}
    assert slip.cause in causes
    assert WRONG_VALUES not in causes


def test_a_typed_number_gets_no_advice_about_code():
    (verdict,) = verdicts("trace_and_determinant", "trace_and_determinant = [8.25, 12]")
    assert verdict.cause == WRONG_VALUES
    assert "code" not in verdict.advice
    assert "Returned" not in verdict.problem
