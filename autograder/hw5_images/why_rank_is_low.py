from jointlab_grader.marking import Choice

question = Choice(
    "why_rank_is_low",
    4,
    right="CE",
    wrong={
        "A": (
            "too-few-images",
            "n images allow a rank of up to n − 1, so 65 could be enough for full rank. The number "
            "of entries plays no part.",
        ),
        "B": (
            "correlation-lowers-rank",
            "A strong correlation makes an eigenvalue small. Only an exact linear relation makes "
            "it zero, and no two of these pixels have a correlation of ±1.",
        ),
        "D": (
            "diagonalising-needs-full-rank",
            "Every real symmetric matrix has a full set of perpendicular eigenvectors, whatever "
            "its rank. Some of its eigenvalues are simply 0.",
        ),
    },
    reminder="Look again at the heat maps, and at where the formula for a normal density uses the "
    "inverse and the determinant of the covariance.",
)
