from jointlab_grader.marking import Choice

question = Choice(
    "why_positive_definite",
    4,
    right="BDF",
    wrong={
        "A": (
            "entries-for-eigenvalues",
            "Positive definite is about aᵀKa, not about the entries. A negative correlation gives "
            "negative entries, and [[1, 2], [2, 1]] has a negative eigenvalue.",
        ),
        "C": (
            "every-covariance-is-definite",
            "A covariance matrix is always positive semidefinite. If one variable is a multiple "
            "of another, some weighted sum has variance 0, and the matrix is not definite.",
        ),
        "E": (
            "zero-rho-excluded",
            "With ρ = 0 the matrix is diagonal and its eigenvalues are the two variances. The "
            "condition is |ρ| < 1, zero included.",
        ),
    },
    reminder="Read aᵀKa as a variance, and ask what det K and the exponent do when an eigenvalue "
    "is zero or negative.",
)
