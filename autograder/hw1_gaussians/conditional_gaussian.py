import numpy as np

from hw1_gaussians.shared.inputs import gaussian
from jointlab.compare import agrees
from jointlab_grader.marking import Close, Function, each, numbers, parts
from jointlab_reference.gaussians import conditional_gaussian

# Loose enough for slicing the joint density and integrating it.
NEAR = Close(relative=1e-3, absolute=1e-4)


def observations(rng):
    """Either sign of rho on either side of the mean, with either variance the larger."""
    calls = []
    for sign, side, scale, shift in (1, 1, 1, 0), (-1, -1, 0.15, 0), (-1, 1, 1, 30), (0, -1, 1, 0):
        mean, cov = gaussian(rng, 2)
        if (cov[0, 0] > cov[1, 1]) != (side > 0):
            cov = cov[::-1, ::-1]
        mean, cov = scale * mean + shift, scale**2 * abs(cov) * [[1, sign], [sign, 1]]
        x2 = mean[1] + side * rng.uniform(1, 1.6) * np.sqrt(cov[1, 1])
        calls.append((mean, cov, float(x2)))
    return calls


def integers(rng):
    mean = rng.integers(2, 6, size=2)
    return mean, np.array([[5, -4], [-4, 7]]), int(mean[1] + rng.integers(1, 4))


def rho(cov):
    return cov[0, 1] / np.sqrt(cov[0, 0] * cov[1, 1])


def gives(index, formula):
    """Recognises one of the two values, whatever the other is."""

    def recognise(result, *args):
        found = numbers(parts(result, 2)[index], ())
        return misses(index)(result, *args) and np.isclose(found, formula(*args), rtol=1e-4)

    return recognise


def with_slope(slope):
    return gives(0, lambda mean, cov, x2: mean[0] + slope(cov) * (x2 - mean[1]))


def with_factor(factor):
    return gives(1, lambda mean, cov, x2: cov[0, 0] * factor(rho(cov)))


def misses(index):
    return lambda result, *args: (
        not agrees(NEAR, parts(result, 2)[index], conditional_gaussian(*args)[index])
    )


question = Function("conditional_gaussian", conditional_gaussian, NEAR)
question.case("the mean", 3.5, observations, compare=each(NEAR, None))
question.case("the variance", 3.5, observations, compare=each(None, NEAR))
question.whole_numbers(0.5, integers)
question.precision("full precision", 0.5, Close(relative=0.02, absolute=0.005))

question.example(np.array([1.0, 2]), np.array([[9.0, 3], [3, 4]]), 6.0)
question.example(np.array([1.0, 2]), np.array([[4.0, -3], [-3, 9]]), -2.0)
question.example(np.array([30.0, 40]), np.array([[0.5, -0.2], [-0.2, 0.3]]), 41.0)
question.example(np.array([1.0, 2]), np.array([[4.0, 0], [0, 9]]), 5.0)

question.mistake(
    "roles-swapped",
    "This is the distribution of X2 given X1.",
    "The observed variable is the second: index 1 in `mean` and `cov`.",
    computes=lambda mean, cov, x2: conditional_gaussian(mean[::-1], cov[::-1, ::-1], x2),
)
question.mistake(
    "order-swapped",
    "The variance is returned first.",
    "Return the mean and then the variance.",
    computes=lambda *args: conditional_gaussian(*args)[::-1],
)
question.mistake(
    "deviation-for-variance",
    "The second value is the standard deviation.",
    "Return the variance, which is its square.",
    when=gives(1, lambda *args: conditional_gaussian(*args)[1] ** 0.5),
)
question.mistake(
    "marginal-variance",
    "The variance is that of X1 before X2 is known.",
    "Observing a correlated variable narrows it, by the factor 1 − ρ².",
    when=gives(1, lambda mean, cov, x2: cov[0, 0]),
)
question.mistake(
    "rho-as-covariance",
    "The entry off the diagonal of `cov` is used as rho.",
    "That entry is the covariance. Divide it by both standard deviations to get rho.",
    when=gives(1, lambda mean, cov, x2: cov[0, 0] * (1 - cov[0, 1] ** 2)),
)
question.mistake(
    "variances-for-deviations",
    "The diagonal of `cov` is used as if it held standard deviations.",
    "It holds variances. Take their square roots to get σ1 and σ2.",
    when=lambda *args: (
        with_slope(lambda cov: cov[0, 1] / cov[1, 1] ** 2)(*args)
        or with_slope(lambda cov: rho(cov) * cov[0, 0] / cov[1, 1])(*args)
    ),
)
question.mistake(
    "slope-is-rho",
    "The mean moves by rho for each unit of X2.",
    "Rho counts in standard deviations. Multiply it by σ1 / σ2 to get the slope.",
    when=with_slope(rho),
)
question.mistake(
    "observation-not-centred",
    "The mean moves in proportion to `x2` itself.",
    "What counts is how far `x2` lies from its own mean. Subtract `mean[1]`.",
    when=gives(0, lambda mean, cov, x2: conditional_gaussian(mean * [1, 0], cov, x2)[0]),
)
question.mistake(
    "ratio-inverted",
    "The slope has σ2 / σ1 where it needs σ1 / σ2.",
    "Divide by σ2 to count the observation in standard deviations, and multiply by σ1 to get "
    "back to the units of X1.",
    when=with_slope(lambda cov: cov[0, 1] / cov[0, 0]),
)
question.mistake(
    "square-misplaced",
    "The variance shrinks by 1 − ρ or (1 − ρ)², not by 1 − ρ².",
    "Square rho alone: `1 - rho**2`.",
    when=lambda *args: (
        with_factor(lambda r: 1 - r)(*args) or with_factor(lambda r: (1 - r) ** 2)(*args)
    ),
)
question.mistake(
    "shift-reversed",
    "The mean moves the wrong way from `mean[0]`.",
    "The shift has the sign of rho times that of `x2 - mean[1]`. Keep both signs.",
    when=with_slope(lambda cov: -cov[0, 1] / cov[1, 1]),
)
question.mistake(
    "mean-forgotten",
    "The first value is only the shift of the mean.",
    "Add `mean[0]` to it.",
    when=gives(0, lambda mean, cov, x2: conditional_gaussian(mean * [0, 1], cov, x2)[0]),
)
question.mistake(
    "variance-of-x2",
    "The variance is σ2² (1 − ρ²).",
    "It is X1 that is uncertain, so start from σ1², which is `cov[0, 0]`.",
    when=gives(1, lambda mean, cov, x2: cov[1, 1] * (1 - rho(cov) ** 2)),
)
question.mistake(
    "centred-on-the-other-mean",
    "`x2` is compared with the mean of X1.",
    "Its own mean is `mean[1]`.",
    when=gives(0, lambda mean, cov, x2: conditional_gaussian(mean[[0, 0]], cov, x2)[0]),
)
question.mistake(
    "variance-grows",
    "The variance has 1 + ρ² in it.",
    "An observation can only narrow the distribution: the factor is 1 − ρ².",
    when=with_factor(lambda r: 1 + r**2),
)
question.symptom(
    "both-wrong",
    "Neither the mean nor the variance is right.",
    "Both need rho, so print that first: `cov[0, 1] / (sigma1 * sigma2)`, with the brackets.",
    when=lambda *args: misses(0)(*args) and misses(1)(*args),
)
