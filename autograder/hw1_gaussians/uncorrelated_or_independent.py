from jointlab_grader.marking import Choice

question = Choice(
    "uncorrelated_or_independent",
    4,
    right="AD",
    wrong={
        "B": (
            "uncorrelated-is-independent",
            "Correlation measures only a straight-line trend. If X is standard normal, X and X² "
            "are uncorrelated, yet one fixes the other.",
        ),
        "C": (
            "gaussian-marginals-suffice",
            "The pair must be jointly Gaussian. In the cross, each variable is Gaussian and ρ is "
            "0, yet X1 tells you the size of X2 exactly.",
        ),
        "E": (
            "marginals-make-joint-gaussian",
            "The cross has two Gaussian marginals, and its joint panel is nothing like an ellipse.",
        ),
    },
    reminder="Put ρ = 0 into the Gaussian density and see whether it factorises. Then work out "
    "the covariance of any two independent variables.",
)
