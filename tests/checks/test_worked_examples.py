"""Feedback works an example or quotes an error, and never from a hidden call."""

import numpy as np
import pytest

from jointlab.answers import Raised
from jointlab.verdict import CANNOT_JUDGE, WrongAnswer
from jointlab_grader.marking import Close, Function


class Notebook(dict):
    """Like the grader's namespace. `define()` makes the answer anew, as another process would."""

    seed = 3

    def __init__(self, define):
        super().__init__(spread=define())
        self.define = define

    def untouched(self):
        return Notebook(self.define)


def eight_values(rng):
    return (rng.normal(5, 3, size=8),)


def spread(*examples, inputs=eight_values):
    question = Function("spread", lambda x: np.std(x, ddof=1))
    question.case("eight values", 2, inputs)
    for example in examples:
        question.example(np.array(example, dtype=float))
    return question


def lost(question, answer):
    env = answer if isinstance(answer, dict) else Notebook(lambda: answer)
    verdicts = {}
    for name, step in question.as_otter_test().items():
        if name.startswith("test_"):
            try:
                step.test_func(env)
            except WrongAnswer as verdict:
                verdicts[step.name] = verdict
    return verdicts


@pytest.mark.parametrize("env", [np.std, {"spread": np.std}], ids=["grader", "stock otter"])
def test_the_first_example_that_fails_is_worked(env):
    verdict = lost(spread([4, 4], [1, 3], [1, 5]), env)["eight values"]
    assert verdict.advice == "For example, `spread([1, 3])` gave `1`. A right result is `1.41421`."


def test_with_no_example_a_sample_is_drawn_that_no_seed_hides():
    seen = []

    def recording(x):
        seen.append(x)
        return x[0]

    advice = lost(spread(), recording)["eight values"].advice
    hidden, sample = seen
    assert f"{sample[0]:.6g}" in advice
    assert not any(f"{value:.6g}" in advice for value in hidden)


@pytest.mark.parametrize(
    "inputs",
    [lambda rng: (np.array([17.0, 29]),), lambda rng: (np.array([17.0, 29]), rng.uniform())],
)
def test_a_maker_that_ignores_its_generator_gives_no_sample(inputs):
    question = Function("spread", lambda x, *_: np.std(x, ddof=1))
    question.case("two values", 2, inputs)
    verdict = lost(question, lambda x, *_: 0)["two values"]
    assert "17" not in str(verdict)
    assert "two values" in verdict.advice


def test_an_example_that_is_a_hidden_input_is_not_shown():
    question = spread([17, 29], inputs=lambda rng: (np.array([17.0, 29]),))
    assert "17" not in str(lost(question, np.std)["eight values"])


def test_an_answer_cannot_carry_a_hidden_input_over_into_an_example():
    def define():
        seen = []

        def remembering(x):
            seen.append(x)
            return seen[0][0]

        return remembering

    assert "gave `1`." in lost(spread([1, 3]), Notebook(define))["eight values"].advice


def test_an_error_is_quoted_from_a_sample():
    def raising(x):
        raise ValueError(x[0].hex())

    verdict = lost(spread([1, 3]), raising)["eight values"]
    assert isinstance(verdict, Raised)
    assert (1.0).hex() in verdict.problem
    assert "`spread([1, 3])`" in verdict.advice


def test_an_error_on_hidden_inputs_only_gives_its_built_in_kind_and_the_title():
    def raising(x):
        raise type(f"Spy{x[0]}", (KeyError,), {})(x)

    question = spread(inputs=lambda rng: (np.array([17.0, 29]),))
    verdict = lost(question, raising)["eight values"]
    assert verdict.problem == "`spread` stopped with `KeyError` on a hidden input."
    assert verdict.advice.endswith("eight values.")


def test_the_shape_of_a_hidden_result_is_not_quoted():
    question = spread(inputs=lambda rng: (np.array([17.0, 29]),))
    verdict = lost(question, lambda x: np.zeros(x.astype(int)))["eight values"]
    assert verdict.cause == "wrong-shape"
    assert "17" not in str(verdict)


def test_of_a_large_result_the_worst_entry_is_shown():
    question = Function("spread", lambda x: np.outer(x, x))
    question.case("a table", 1, eight_values)
    question.example(np.arange(8.0), text="np.arange(8.0)")
    advice = lost(question, lambda x: np.tril(np.outer(x, x)))["a table"].advice
    assert advice.endswith("`spread(np.arange(8.0))` gave `0` at `[6, 7]`, where `42` is right.")


def test_a_number_that_matches_a_mistake_on_one_call_only_is_not_blamed_on_it():
    question = Function("spread", lambda n: n)
    question.case("counts", 1, lambda rng: [(1,), (5,)])
    question.mistake("doubled", "It is doubled.", "", computes=lambda n: 2 * n)
    assert lost(question, lambda n: 2 * n)["counts"].cause == "doubled"
    assert lost(question, lambda n: n + 1)["counts"].cause == "wrong-values"


def test_a_symptom_yields_to_a_mistake_and_comes_with_an_example():
    question = spread([1, 3])
    question.symptom("small", "It is too small.", "", when=lambda s, x: s < np.std(x, ddof=1))
    question.mistake("divisor-n", "The divisor is n.", "", computes=np.std)
    assert lost(question, np.std)["eight values"].cause == "divisor-n"
    verdict = lost(question, lambda x: 0)["eight values"]
    assert verdict.cause == "small"
    assert "gave `0`" in verdict.advice


def test_what_a_rule_cannot_judge_is_not_blamed_on_a_mistake():
    def blind(result, x):
        raise WrongAnswer(CANNOT_JUDGE, "Unreadable.")

    question = Function("spread", np.var)
    question.case("any", 1, eight_values, blind)
    question.mistake("divisor-n", "The divisor is n.", "", computes=np.std)
    assert lost(question, np.std)["any"].cause == CANNOT_JUDGE


def test_a_near_miss_loses_the_precision_step_alone():
    question = spread()
    question.precision("exact", 1, Close(relative=0.1))
    assert not lost(question, lambda x: np.std(x, ddof=1))
    assert list(lost(question, np.std)) == ["exact"]
    assert list(lost(question, lambda x: 0)) == ["eight values", "exact"]


def test_integers_may_be_refused_but_not_truncated():
    def in_place(x):
        x -= x.mean()
        return x

    def truncating(x):
        centred = np.zeros_like(x)
        centred[:] = x - x.mean()
        return centred

    question = Function("spread", lambda x: x - x.mean())
    question.whole_numbers(1, lambda rng: (np.array([1, 2, 4]),))
    assert not lost(question, in_place)
    assert lost(question, truncating)["arrays of integers"].cause == "integer-array"
    assert lost(question, lambda x: x)["arrays of integers"].cause == "wrong-values"


def test_any_other_verdict_from_a_call_is_taken_from_a_sample_too():
    def complaining(x):
        raise WrongAnswer("odd", f"It began with {x[0]}.")

    assert lost(spread([1, 3]), complaining)["eight values"].problem == "It began with 1.0."


def test_an_argument_must_be_left_as_it_was_by_a_function_that_does_something():
    def in_place(x):
        x -= x.mean()
        return np.std(x, ddof=1)

    def put_back(x):
        mean, result = x.mean(), in_place(x)
        x += mean
        return result

    question = spread()
    question.keeps_arguments(1, eight_values)
    assert [verdict.cause for verdict in lost(question, in_place).values()] == ["argument-changed"]
    assert not lost(question, put_back)
    assert len(lost(question, lambda x: 0)) == 2
