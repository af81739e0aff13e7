import numpy as np

from jointlab_grader.marking import Function, numbers
from jointlab_reference.pca import components_needed


def between_totals(rng):
    """Fractions just above one total, or just below the next. The ratios add up to less than 1."""
    falling = np.cumprod(rng.uniform(0.85, 0.95, size=24))
    ratios = 0.8 * falling / falling.sum()
    totals = np.cumsum(ratios).tolist()
    few, more = rng.integers([1, 5], [4, 9])
    fractions = totals[few] + 1e-4, totals[0] / 3, totals[more] - 1e-4, totals[22] + ratios[23] / 4
    return [(ratios, float(fraction)) for fraction in fractions]


def exactly_reached(rng):
    """Multiples of 1/64, whose sums have no rounding error. Some are equal, and the last is 0."""
    ratios = np.array([24, 14, 8, 8, 6, 3, 1, 0]) / 64
    return [(ratios, float(ratios[:count].sum())) for count in (rng.integers(1, 4), 4, 7)]


question = Function("components_needed", components_needed)
question.case("fractions between two totals", 5, between_totals)
question.case(
    "a fraction that is reached exactly",
    2,
    lambda rng: between_totals(rng)[:1] + exactly_reached(rng),
)

for fraction in 0.6, 0.1, 0.7, 0.5001, 0.7499, 0.75, 0.875, 0.9:
    question.example(np.array([0.5, 0.25, 0.125, 0.0625]), fraction)
question.example(np.array([0.5, 0.2496, 0.125]), 0.75)
for fraction in 0.75, 1.0:
    question.example(np.array([0.5, 0.25, 0.25, 0]), fraction)

question.mistake(
    "off-by-one",
    "The count is one too small.",
    "Positions start at 0, so the component at position i is number i + 1.",
    computes=lambda ratios, fraction: components_needed(ratios, fraction) - 1,
)
question.mistake(
    "last-one-left-out",
    "This counts the totals that stay within the fraction, and not the one that passes it.",
    "Count the totals that are below the fraction, and add 1.",
    computes=lambda ratios, fraction: np.count_nonzero(np.cumsum(ratios) <= fraction),
)
question.mistake(
    "one-too-many",
    "The count is one too large.",
    "Stop at the first component with which the total reaches the fraction.",
    computes=lambda ratios, fraction: components_needed(ratios, fraction) + 1,
)
question.mistake(
    "renormalised",
    "The ratios were rescaled to add up to 1.",
    "They are shares of the total variance already, even when only the first few are given.",
    computes=lambda ratios, fraction: components_needed(ratios / ratios.sum(), fraction),
)
question.mistake(
    "nearest-total",
    "The count is that of the total nearest to the fraction, which may fall short of it.",
    "Find the first total that is at least the fraction.",
    computes=lambda ratios, fraction: np.argmin(abs(np.cumsum(ratios) - fraction)) + 1,
)
question.mistake(
    "totals-above-counted",
    "This counts the totals that reach the fraction.",
    "Find the place of the first of them.",
    computes=lambda ratios, fraction: np.count_nonzero(np.cumsum(ratios) >= fraction),
)
question.symptom(
    "strictly-greater",
    "A total that equals the fraction is not counted as reaching it.",
    "Compare with `>=`.",
    when=lambda result, ratios, fraction: fraction in np.cumsum(ratios),
)
question.symptom(
    "too-few",
    "That many components do not reach the fraction.",
    "",
    when=lambda result, *args: numbers(result, ()) < components_needed(*args),
)
question.symptom(
    "too-many",
    "Fewer components already reach the fraction.",
    "",
    when=lambda result, *args: numbers(result, ()) > components_needed(*args),
)
