import numpy as np

from jointlab_grader.marking import Function, WrongAnswer, numbers
from jointlab_reference.transforms import decorrelating_angle, turned_axes

TOLERANCE = 0.002  # in radians: twice what the prompt asks for


def covariance(rng, angle):
    """Its long axis lies at this angle."""
    axes = turned_axes(angle)
    return axes.T @ np.diag([rng.uniform(4, 9), rng.uniform(0.5, 2)]) @ axes


def tilt(rng):
    """Well away from the multiples of π/8, where some mistakes give a right angle."""
    return rng.uniform(0.15, 0.3)


def tilted(rng):
    angles = tilt(rng), -tilt(rng), np.pi / 2 - tilt(rng), tilt(rng) - np.pi / 2
    angles += (-rng.uniform(0.55, 0.68),)  # where the variances are nearly equal
    return [(covariance(rng, angle),) for angle in angles]


# Each special case has a fixed answer, so it is paired with a matrix that has another.
def equal_variances(rng):
    variance, rho = rng.uniform(2, 5), rng.uniform(0.3, 0.8)
    special = [variance * np.array([[1, r], [r, 1]]) for r in (rho, -rho)]
    return [(cov,) for cov in (covariance(rng, tilt(rng)), *special)]


def already_uncorrelated(rng):
    special = np.diag(rng.uniform([1, 4], [2, 9])), rng.uniform(2, 5) * np.eye(2)
    return [(cov,) for cov in (covariance(rng, tilt(rng)), *special)]


def is_valid(angle, cov):
    """Near a valid angle, the covariance is the error in radians times the eigenvalues' gap."""
    if not np.isfinite(angle):
        return False
    axes = turned_axes(angle)
    gap = np.hypot(cov[0, 0] - cov[1, 1], 2 * cov[0, 1])
    return abs(axes[0] @ cov @ axes[1]) <= TOLERANCE * gap + 1e-9


def decorrelates(result, cov):
    if not is_valid(numbers(result, ()), cov):
        raise WrongAnswer(
            "still-correlated",
            "Along axes turned by this angle, the covariance is not 0.",
        )


def decorrelates_either_way(result, cov):
    if not is_valid(-numbers(result, ()), cov):
        decorrelates(result, cov)


def nearly_valid(result, expected):
    gap = (numbers(result, ()) - expected) % (np.pi / 2)
    if not min(gap, np.pi / 2 - gap) < 0.02:
        raise WrongAnswer("still-correlated", "The angle is not even close.")


def valid_after(correction):
    return lambda result, cov: is_valid(correction(numbers(result, ())), cov)


def wrong_only_if(special):
    """Right angles count as evidence too, so this outranks a slip that fits one call by chance."""

    def fits(result, cov):
        angle = numbers(result, ())
        return is_valid(angle, cov) or (special(cov) and np.isfinite(angle))

    return fits


question = Function("decorrelating_angle", decorrelating_angle)
question.case("the size of the angle", 2, tilted, decorrelates_either_way)
question.case("its direction", 1.5, tilted, decorrelates)
question.case("equal variances", 1.5, equal_variances, decorrelates)
question.case("no correlation to remove", 1, already_uncorrelated, decorrelates)
question.precision("accurate to 0.001", 1, nearly_valid)

for first, between, second in (
    (5, 1, 2),
    (2, -1, 5),
    (5, -3, 4),
    (3, 1, 3),
    (3, -1, 3),
    (1, 0, 4),
    (2, 0, 2),
):
    question.example(np.array([[first, between], [between, second]], dtype=float))

question.mistake(
    "turned-clockwise",
    "The angle has the wrong sign.",
    "Turn the axes anticlockwise, not the points. Check the order of the two variances, and that "
    "the sign of the covariance is not lost.",
    when=valid_after(np.negative),
)
question.mistake(
    "angle-not-halved",
    "This is 2θ.",
    "The equation gives the tangent of twice the angle, so halve the arctangent.",
    when=valid_after(lambda angle: angle / 2),
)
question.mistake(
    "in-degrees",
    "The angle is in degrees.",
    "Return radians, as NumPy's inverse trigonometric functions do.",
    when=valid_after(np.radians),
)
question.mistake(
    "factor-two-lost",
    "The angle would be right for half this covariance.",
    "Solve for tan 2θ again: the ½ in front of the variances becomes a 2.",
    when=lambda result, cov: is_valid(numbers(result, ()), cov * [[1, 0.5], [0.5, 1]]),
)
question.mistake(
    "fraction-upside-down",
    "The fraction for tan 2θ is upside down.",
    "`np.arctan2` takes the numerator first, and the denominator second.",
    when=valid_after(lambda angle: np.pi / 4 - angle),
)
question.mistake(
    "zero-over-zero",
    "The angle is NaN when the variances are equal.",
    "`np.arctan2(top, bottom)` needs no division, and copes even when both are 0.",
    when=lambda result, cov: cov[0, 0] == cov[1, 1] and np.isnan(numbers(result, ())),
)
question.mistake(
    "equal-variances-mishandled",
    "The angle is wrong when the variances are equal.",
    "Only the term in cos 2θ is left then. Which θ makes it 0?",
    when=wrong_only_if(lambda cov: cov[0, 0] == cov[1, 1]),
)
question.mistake(
    "turned-needlessly",
    "When the covariance is 0 already, this angle brings a correlation in.",
    "Only the term in sin 2θ is left then. Which θ makes it 0?",
    when=wrong_only_if(lambda cov: cov[0, 1] == 0),
)
question.mistake(
    "variances-added",
    "The fraction for tan 2θ has the sum of the variances in it.",
    "It needs their difference.",
    computes=lambda cov: np.arctan2(2 * cov[0, 1], cov[0, 0] + cov[1, 1]) / 2,
)
question.mistake(
    "regression-slope",
    "This is the angle of the line that predicts X2 from X1.",
    "Turning moves both axes, so set the formula for the covariance to 0, and solve for 2θ.",
    computes=lambda cov: np.arctan2(cov[0, 1], cov[0, 0]),
)
