from jointlab_grader.marking import Choice

question = Choice(
    "reading_the_elbow",
    4,
    right="BE",
    wrong={
        "A": (
            "one-optimal-k",
            "The data does not name one best k. Different elbow rules and different targets give "
            "different counts, and the purpose decides between them.",
        ),
        "C": (
            "tail-is-negligible",
            "Many small shares add up: the components after the fifth hold more than half of "
            "the variance here.",
        ),
        "D": (
            "elbow-counts-classes",
            "PCA never sees the labels. The scree plot describes variance, and would be the same "
            "under any labelling.",
        ),
    },
    reminder="Set the scree plot beside the curve of running totals.",
)
