from jointlab_grader.marking import Choice

question = Choice(
    "arbitrary_signs",
    4,
    right="CD",
    wrong={
        "A": (
            "one-sign-is-a-bug",
            "If Cv = λv then C(−v) = λ(−v). Both are unit eigenvectors, and a solver may return "
            "either.",
        ),
        "B": (
            "sign-changes-variance",
            "Negating every score leaves their squares, and so their variance, as they were.",
        ),
        "E": (
            "entrywise-signs",
            "Only the whole vector may be negated. Changing the sign of some entries gives "
            "another direction.",
        ),
    },
    reminder="Put −v in place of v, in the eigenvalue equation and in the formula for a score.",
)

globals().update(question.as_otter_test())
