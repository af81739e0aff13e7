from jointlab_grader.marking import Choice

question = Choice(
    "small_bandwidth",
    4,
    right="E",
    wrong={
        "A": (
            "wiggles-are-groups",
            "Real groups would show in both halves of the data at the same places, and most of "
            "these peaks do not. A sample from a smooth density has such peaks too.",
        ),
        "B": (
            "wiggles-are-numerical-error",
            "The closed form has the same wiggles. They belong to the estimate, however exactly "
            "it is computed.",
        ),
        "C": (
            "smaller-bandwidth-is-better",
            "As the bandwidth shrinks, the estimate becomes a spike at each observation, and "
            "predicts new observations worse.",
        ),
        "D": (
            "one-bandwidth-suits-all",
            "A bandwidth is small or large only beside the data's spread, and the weights are "
            "spread four times as widely as the lengths.",
        ),
    },
    reminder="Compare the two halves of the data at a bandwidth of 0.02.",
)
