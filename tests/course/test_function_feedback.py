"""Every function question can work an example, and marks a near miss in proportion."""

import numpy as np
import pytest

from jointlab_grader.authoring.in_process import answers_with, lost_steps
from jointlab_grader.authoring.mutation import function_questions
from jointlab_grader.model.course import PACKAGED

HOMEWORK_OF = {name: hw for hw in PACKAGED.homeworks for name in function_questions(hw)}
NOT_MEASUREMENTS = {"is_positive_definite", "is_independent", "components_needed"}
SAMPLERS = {"sample_gaussian", "kde_sample"}


def lost_by(name, spoil):
    """The steps that the solution loses when each of its results is spoiled."""
    homework = HOMEWORK_OF[name]
    answers = answers_with(homework, "", seed=0)
    solution = answers[name]

    def spoiled(*args):
        result = solution(*args)
        return tuple(map(spoil, result)) if isinstance(result, tuple) else spoil(result)

    answers[name] = spoiled
    return list(lost_steps(homework, name, answers))


@pytest.mark.parametrize("name", HOMEWORK_OF)
def test_a_slip_with_no_name_gets_a_short_worked_example(name):
    advice = lost_by(name, lambda value: 1.37 * np.cos(value) + 0.61)[0].verdict.advice
    assert f"For example, `{name}(" in advice
    assert "<an array" not in advice
    assert len(advice) < 450


@pytest.mark.parametrize("name", sorted(HOMEWORK_OF.keys() - NOT_MEASUREMENTS - SAMPLERS))
def test_a_near_miss_loses_one_step_of_at_most_a_quarter(name):
    (step,) = lost_by(name, lambda value: np.multiply(value, 1.012))
    everything = lost_by(name, lambda value: None)
    assert step.points <= sum(step.points for step in everything) / 4


@pytest.mark.parametrize("name", HOMEWORK_OF)
@pytest.mark.parametrize(
    "nonsense",
    [lambda v: None, lambda v: "text", lambda v: [], lambda v: v * np.nan, lambda v: v + np.inf],
    ids=["None", "text", "empty", "NaN", "infinity"],
)
def test_nonsense_gets_a_verdict_and_never_breaks_a_test(name, nonsense):
    assert lost_by(name, nonsense)
