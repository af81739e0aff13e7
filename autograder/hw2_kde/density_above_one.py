from jointlab_grader.marking import Choice

question = Choice(
    "density_above_one",
    4,
    right="BC",
    wrong={
        "A": (
            "density-at-most-one",
            "Only areas are limited to 1. Nearly all lengths lie in a range narrower than 1, so "
            "the curve must rise above 1 to enclose an area of 1.",
        ),
        "D": (
            "heights-are-probabilities",
            "That sum doubles when the grid is made twice as fine. Each height must be multiplied "
            "by the grid's step.",
        ),
        "E": (
            "density-is-a-percentage",
            "A density is probability per unit of length, not a share or a percentage. It gives a "
            "probability only when it is multiplied by a width.",
        ),
    },
    reminder="Probability is area: height times width. What becomes of each if the unit changes?",
)
