import numpy as np

from jointlab_grader.marking import Function, WrongAnswer, numbers
from jointlab_grader.marking.inputs import cloud
from jointlab_reference.images import anomaly_scores, rebuild
from jointlab_reference.moments import centre


def centred(rng):
    return cloud(rng, 18, 5, shifted=False), cloud(rng, 8, 5, shifted=False), 2


def squared_errors(train, test, k):
    return (test - rebuild(train, test, k)) ** 2


def in_any_unit(result, train, test, k):
    """The scores times any positive number, or the roots of those, rank the rows alike."""
    expected = anomaly_scores(train, test, k)
    found = numbers(result, expected.shape)
    if not any(
        0 < form[0] < np.inf and np.allclose(form * expected[0], expected * form[0], rtol=1e-2)
        for form in (found, found * abs(found))
    ):
        raise WrongAnswer(
            "wrong-values",
            "The scores do not follow the squared errors of the rows.",
            "Their mean should equal `held_out_error(train, test, k)`.",
        )


def rooted(result, *args):
    in_any_unit(result, *args)
    ratios = numbers(result) ** 2 / anomaly_scores(*args)
    return np.allclose(ratios, ratios[0], rtol=1e-2)


question = Function("anomaly_scores", anomaly_scores)
question.case("a score for each row", 2, centred, in_any_unit)
question.case("the mean of the row's squared errors", 1, centred)
question.case("sets with different means", 2, lambda rng: (cloud(rng, 24, 7), cloud(rng, 10, 7), 3))

question.mistake(
    "fitted-on-test",
    "The model is fitted on `test`, so it learns the very anomalies that it should notice.",
    "Take the mean and the components from `train`.",
    computes=lambda train, test, k: anomaly_scores(test, test, k),
)
question.mistake(
    "test-centred-on-itself",
    "`test` is centred on its own mean, so a row's score depends on the other rows.",
    "Subtract the mean of `train`.",
    computes=lambda train, test, k: anomaly_scores(centre(train), centre(test), k),
)
question.mistake(
    "mean-not-added-back",
    "The rebuilt rows lack the mean, which then counts as error.",
    "Add the mean of `train` back before you compare.",
    computes=lambda train, test, k: np.mean(
        (test - rebuild(train, test, k) + train.mean(axis=0)) ** 2, axis=1
    ),
)
question.mistake(
    "errors-summed",
    "Each score is the sum of the row's squared errors.",
    "Take their mean.",
    computes=lambda *args: squared_errors(*args).sum(axis=1),
)
question.mistake(
    "root-taken",
    "Each score is a distance: a square root was taken.",
    "Return the mean of the squared errors as it is.",
    when=rooted,
)
question.mistake(
    "one-score-per-column",
    "There is a score for each column.",
    "Average along each row, with `axis=1`.",
    computes=lambda *args: squared_errors(*args).mean(axis=0),
)
question.mistake(
    "one-score-for-all",
    "The result is one number for the whole of `test`.",
    "Average along each row only, with `axis=1`.",
    computes=lambda *args: squared_errors(*args).mean(),
)

globals().update(question.as_otter_test())
