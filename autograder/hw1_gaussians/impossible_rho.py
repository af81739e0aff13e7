from jointlab_grader.marking import Choice

question = Choice(
    "impossible_rho",
    4,
    right="ACF",
    wrong={
        "B": (
            "eigenvalues-turn-complex",
            "A real symmetric matrix always has real eigenvalues. Here they are 1 + ρ and 1 − ρ.",
        ),
        "D": (
            "numpy-raises",
            "By default NumPy only warns, and the program carries on with samples of another "
            "distribution. That is why your sampler tests `cov` itself.",
        ),
        "E": (
            "numpy-clips-rho",
            "Nothing is clipped. NumPy in effect drops the sign of the negative eigenvalue, which "
            "gives variances of 1.5 and a correlation of 2/3.",
        ),
    },
    reminder="Work out aᵀKa for a = (1, −1), and run the experiment: look at `np.cov` of the "
    "draws.",
)
