from jointlab_grader.marking import Choice

question = Choice(
    "after_shuffling",
    4,
    right="BC",
    wrong={
        "A": (
            "shuffle-keeps-covariance",
            "A covariance depends on which values share a row. The shuffle keeps the variances, "
            "but leaves only chance in the entries off the diagonal.",
        ),
        "D": (
            "marginals-fix-the-joint",
            "Marginals say nothing of how pixels vary together. Many joint distributions share "
            "them, and more images would not change that.",
        ),
        "E": (
            "shuffle-makes-new-values",
            "Every value stays in its own column, so it is one that this pixel had in a real "
            "digit. Only the combinations are new.",
        ),
    },
    reminder="Ask what shuffling does to one column, and recall that the mean of a sum is the sum "
    "of the means.",
)
