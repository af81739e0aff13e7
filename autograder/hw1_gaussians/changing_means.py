from jointlab_grader.marking import Choice

question = Choice(
    "changing_means",
    3,
    right="BE",
    wrong={
        "A": (
            "mean-drags-the-other",
            "Correlation ties together the variables' departures from their means, not the means. "
            "The marginal of X2 has mean μ2, whatever μ1 is.",
        ),
        "C": (
            "mean-changes-spread",
            "Adding a constant moves every sample by the same amount, so their spread stays.",
        ),
        "D": (
            "mean-changes-tilt",
            "The tilt comes from the covariance matrix, which is measured about the mean.",
        ),
    },
    reminder="Move one mean at a time, and watch the plot whose axes stay fixed.",
)
