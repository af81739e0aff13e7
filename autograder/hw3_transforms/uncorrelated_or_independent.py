from jointlab_grader.marking import Choice

question = Choice(
    "uncorrelated_or_independent",
    4,
    right="BD",
    wrong={
        "A": (
            "decorrelated-is-independent",
            "Zero covariance rules out only a straight-line trend. The wines' first two "
            "coordinates form a horseshoe, so the first says much about the second.",
        ),
        "C": (
            "independent-but-correlated",
            "For independent variables the mean of the product is the product of the means, "
            "so their covariance is 0.",
        ),
        "E": (
            "whitening-gives-independence",
            "Stretching the axes leaves a horseshoe a horseshoe. Rescaling each variable by itself "
            "neither makes nor removes dependence.",
        ),
    },
    reminder="Work out E[X · X²], and ask when the exponential of a sum splits into factors.",
)
