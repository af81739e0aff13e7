from jointlab_grader.marking import Choice

question = Choice(
    "redundant_column",
    4,
    right="C",
    wrong={
        "A": (
            "klt-needs-an-inverse",
            "The transform multiplies by the eigenvectors, and never inverts K or divides by "
            "an eigenvalue.",
        ),
        "B": (
            "diagonalising-needs-full-rank",
            "Every symmetric matrix has a full set of perpendicular eigenvectors, whatever its "
            "rank. The zero matrix has rank 0, and is diagonal already.",
        ),
        "D": (
            "full-rank-is-enough",
            "The shear [[1, 1], [0, 1]] has full rank, but all its eigenvectors lie on one line. "
            "What helps a covariance matrix is its symmetry.",
        ),
        "E": (
            "negative-variance",
            "Each eigenvalue is the variance along its eigenvector, so none is negative. "
            "A computed value such as −1e-16 is rounding.",
        ),
    },
    reminder="What is the variance of phenols + flavanoids − the new column?",
)
