import numpy as np

from jointlab_grader.marking import Function
from jointlab_reference.pca import components_needed


def between_totals(rng):
    """Fractions halfway between two running totals, with ratios that add up to less than 1."""
    calls = []
    for count in (1, rng.integers(2, 5), rng.integers(5, 9), 12):
        falling = np.cumprod(rng.uniform(0.75, 0.9, size=12))
        ratios = 0.8 * falling / falling.sum()
        calls.append((ratios, float(ratios[:count].sum() - ratios[count - 1] / 2)))
    return calls


def exactly_reached(rng):
    """Multiples of 1/64, whose sums have no rounding error."""
    ratios = np.array([24, 16, 10, 6, 4, 3, 1]) / 64
    return [(ratios, float(ratios[:count].sum())) for count in rng.choice(6, 3, replace=False) + 1]


question = Function("components_needed", components_needed)
question.case("fractions between two totals", 5, between_totals)
question.case(
    "a fraction that is reached exactly",
    2,
    lambda rng: between_totals(rng)[:2] + exactly_reached(rng),
)

question.mistake(
    "off-by-one",
    "The count is one too small.",
    "Positions start at 0, so the component at position i is number i + 1.",
    computes=lambda ratios, fraction: components_needed(ratios, fraction) - 1,
)
question.mistake(
    "one-too-many",
    "The count is one too large.",
    "Stop at the first component with which the total reaches the fraction.",
    computes=lambda ratios, fraction: components_needed(ratios, fraction) + 1,
)
question.mistake(
    "strictly-greater",
    "A total that equals the fraction is not counted as reaching it.",
    "Compare with `>=`.",
    computes=lambda ratios, fraction: np.count_nonzero(np.cumsum(ratios) <= fraction) + 1,
)
question.mistake(
    "renormalised",
    "The ratios were rescaled to add up to 1.",
    "They are shares of the total variance already, even when only the first few are given.",
    computes=lambda ratios, fraction: components_needed(ratios / ratios.sum(), fraction),
)
