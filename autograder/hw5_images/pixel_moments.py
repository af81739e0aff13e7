import numpy as np

from jointlab_grader.marking import Close, Function, each, numbers
from jointlab_reference.data import digits
from jointlab_reference.images import SHAPE, pixel_moments


def seven_digits(rng):
    """Few rows, so that the divisor shows, with some ink in the pixels that digits leave blank."""
    X = rng.choice(digits()[0], size=7, replace=False)
    X[:3] += rng.uniform(0, 1, size=(3, 64))
    return (X,)


def in_integers(rng):
    return (rng.choice(digits()[0], size=9, replace=False).astype(np.int64),)


def in_any_shape(found, expected):
    Close()(numbers(found).ravel(), expected.ravel())


def with_spread(spread):
    return lambda X: (pixel_moments(X)[0], spread(X).reshape(SHAPE))


either_divisor = Close(relative=0.09)

question = Function("pixel_moments", pixel_moments)
question.case("the means", 2, seven_digits, compare=each(in_any_shape, None))
question.case("the standard deviations", 1.5, seven_digits, compare=each(None, in_any_shape))
question.case("both are images", 1, seven_digits, compare=each(Close(), either_divisor))
question.whole_numbers(0.5, in_integers)
question.precision("full precision, with the divisor n", 1, either_divisor)

question.example(
    np.outer([1, 2, 6], np.arange(1, 65) / 7), text="np.outer([1, 2, 6], np.arange(1, 65) / 7)"
)

question.mistake(
    "wrong-divisor",
    "The variances are divided by n − 1.",
    "Divide by n. In pandas, that takes `ddof=0`.",
    computes=with_spread(lambda X: X.std(axis=0, ddof=1)),
)
question.mistake(
    "variance-for-deviation",
    "The second image holds variances.",
    "Take their square roots.",
    computes=with_spread(lambda X: X.var(axis=0)),
)
question.mistake(
    "not-centred",
    "The second image holds the root of the mean square of the ink itself.",
    "Subtract each pixel's mean before you square.",
    computes=with_spread(lambda X: np.sqrt((X**2).mean(axis=0))),
)
question.mistake(
    "not-folded",
    "The numbers are right, but they are rows of 64.",
    "Fold each into an image with `reshape(8, 8)`.",
    computes=lambda X: (X.mean(axis=0), X.std(axis=0)),
)
question.mistake(
    "transposed",
    "The images are transposed.",
    'The pixels are listed row by row, so leave out any `.T` or `order="F"`.',
    computes=lambda X: tuple(image.T for image in pixel_moments(X)),
)
question.mistake(
    "returned-in-reverse",
    "The standard deviations come first.",
    "Return the mean image, and then the standard-deviation image.",
    computes=lambda X: pixel_moments(X)[::-1],
)
question.mistake(
    "rows-as-variables",
    "These are the mean and the spread of each image.",
    "A pixel is a column, so average down the rows with `axis=0`.",
    computes=lambda X: (X.mean(axis=1), X.std(axis=1)),
)
question.mistake(
    "argument-ignored",
    "These are the moments of the notebook's `data`, whatever `X` is.",
    "Use `X` throughout the function.",
    computes=lambda X: pixel_moments(digits()[0]),
)
question.mistake(
    "mean-absolute-deviation",
    "The second image holds the mean distance from the mean.",
    "Square the distances, average them, and take the root last.",
    computes=with_spread(lambda X: abs(X - X.mean(axis=0)).mean(axis=0)),
)
question.mistake(
    "centred-on-one-mean",
    "The spread is taken about the mean of the whole table.",
    "Subtract each pixel's own mean: `X.mean(axis=0)`.",
    computes=with_spread(lambda X: np.sqrt(((X - X.mean()) ** 2).mean(axis=0))),
)
