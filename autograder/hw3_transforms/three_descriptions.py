from jointlab_grader.marking import Choice

question = Choice(
    "three_descriptions",
    4,
    right="BE",
    wrong={
        "A": (
            "density-is-probability",
            "A density is probability per unit area. Spread all of it evenly over a square of "
            "side 0.5, and the density there is 4.",
        ),
        "C": (
            "complement-of-a-quadrant",
            "1 − F(x, y) is the chance that at least one variable is above its bound. It also "
            "counts the outcomes in which just one is.",
        ),
        "D": (
            "marginals-fix-the-joint",
            "The wines' table and the table of products have the same marginals, and differ.",
        ),
    },
    reminder="Move one slider at a time, and watch which wines the quadrant takes in.",
)
