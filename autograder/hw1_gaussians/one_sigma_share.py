from jointlab_grader.marking import Close, Value
from jointlab_reference.gaussians import share_within

# Room for a simulation with 10,000 draws, rounded to two places.
question = Value("one_sigma_share", share_within(1), Close(relative=0, absolute=0.025))
question.case("the share", 3)

question.mistake(
    "one-dimensional-rule",
    "That is the share within one standard deviation for a single variable.",
    "Inside the ellipse, both coordinates must be small at once, which is rarer. Count draws.",
    gives=0.683,
)
question.mistake(
    "square-for-circle",
    "That is the chance that each of two independent variables is within one standard deviation.",
    "It counts a square. The contour is the circle inside that square, and holds less.",
    gives=0.466,
)
question.mistake(
    "share-outside",
    "That is the share outside the contour, and also the density on it relative to the peak.",
    "Count the draws whose distance is below 1.",
    gives=1 - share_within(1),
)
question.mistake(
    "two-sigma-contour",
    "That is the share inside the contour Δ = 2.",
    "The one-sigma contour of the standard Gaussian is the circle of radius 1.",
    gives=share_within(2),
)
question.mistake(
    "percent",
    "That is a percentage.",
    "Give the share as a fraction, between 0 and 1.",
    gives=round(100 * share_within(1)),
)
