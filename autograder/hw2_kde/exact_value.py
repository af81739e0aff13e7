from jointlab_grader.marking import Choice

question = Choice(
    "exact_value",
    4,
    right="ADE",
    wrong={
        "B": (
            "density-is-a-probability",
            "The height there is above 3, so it cannot be a probability. A probability is an "
            "area, and a single point has no width.",
        ),
        "C": (
            "ties-mean-discrete",
            "The ties come from the measuring: every length is recorded in whole millimetres. "
            "Shells do not grow a millimetre at a time.",
        ),
    },
    reminder="Try `kde_interval` with equal limits, and with limits half a millimetre either side.",
)
