from jointlab_grader.marking import Choice

question = Choice(
    "changing_units",
    4,
    right="ADE",
    wrong={
        "B": (
            "correlation-has-units",
            "The covariance and one standard deviation both grow by 1,000, and the correlation "
            "is their ratio, so it stays as it was.",
        ),
        "C": (
            "klt-ignores-units",
            "Stretching one axis tilts the cloud towards it, and the eigenvectors tilt too.",
        ),
        "F": (
            "variance-scales-linearly",
            "A variance is a mean of squares, so it grows by 1,000², a million.",
        ),
    },
    reminder="Write each change of unit as a diagonal matrix A, and work out the new covariance.",
)
