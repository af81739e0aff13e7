from jointlab_grader.marking import Choice

question = Choice(
    "arbitrary_signs",
    4,
    right="BCD",
    wrong={
        "A": (
            "one-sign-is-a-bug",
            "If Cv = λv then C(−v) = λ(−v). Both are unit eigenvectors, and a solver may return "
            "either.",
        ),
        "E": (
            "entrywise-signs",
            "Only the whole vector may be negated. Changing the sign of some entries gives "
            "another direction.",
        ),
    },
    reminder="Put −v in place of v, in the formulas for a score and for the variance along v.",
)
