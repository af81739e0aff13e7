from jointlab_grader.marking import Choice

question = Choice(
    "rho_and_marginals",
    2,
    right="D",
    wrong={
        "A": (
            "rho-narrows-marginals",
            "The cloud gets thinner across its diagonal, but its shadow on each axis has the same "
            "variance. What narrows is the conditional distribution.",
        ),
        "B": (
            "rho-shifts-marginals",
            "The sign of ρ says how the variables move together, not where either is centred.",
        ),
        "C": (
            "rho-skews-marginals",
            "Each marginal of a Gaussian is Gaussian, and so symmetric, whatever ρ is.",
        ),
    },
    told_how_many=True,
)
