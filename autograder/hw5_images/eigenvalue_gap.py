from jointlab_grader.marking import Choice

question = Choice(
    "eigenvalue_gap",
    4,
    right="ADF",
    wrong={
        "B": (
            "gap-is-rounding",
            "Rounding would show near the fifteenth digit, and differ from row to row. This ratio "
            "is the same in every row: compare it with 1797/1796.",
        ),
        "C": (
            "only-pca-centres",
            "Both centre the data. Without centring, the mean image would add one huge eigenvalue, "
            "and not stretch them all alike.",
        ),
        "E": (
            "divisor-turns-components",
            "One matrix is a multiple of the other, and multiplying a matrix by a number leaves "
            "its eigenvectors as they were.",
        ),
    },
    reminder="Write the ratio as a fraction that involves n. What would it be for another n, and "
    "what does a common factor do to a share?",
)
