from jointlab_grader.marking import Choice

question = Choice(
    "changing_variances",
    4,
    right="BCEF",
    wrong={
        "A": (
            "width-follows-variance",
            "Width follows the standard deviation: four times the variance is twice the width.",
        ),
        "D": (
            "stretch-as-correlation",
            "A cloud stretched along an axis has no tilt. Knowing X1 still tells you nothing "
            "about X2, and ρ is still 0.",
        ),
    },
    reminder="Compare both plots as you move each variance, and remember that the area under a "
    "density is always 1.",
)
