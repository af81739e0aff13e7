from jointlab_grader.marking import Choice

question = Choice(
    "corner_panels",
    4,
    right="ACD",
    wrong={
        "B": (
            "marginal-as-slice",
            "A slice through the joint panel is a conditional distribution. The histogram counts "
            "every sample, whatever its other value.",
        ),
        "E": (
            "quantiles-as-error-bars",
            "The lines describe the spread of the samples, not our doubt about their mean. With "
            "more samples they settle at the distribution's own quantiles.",
        ),
        "F": (
            "histograms-fix-the-joint",
            "Shuffle one column: both histograms stay as they were, and the joint panel changes. "
            "Only that panel shows which values go together.",
        ),
    },
    reminder="For each panel, ask which columns of `samples` it is drawn from. A quantile has "
    "that share of the samples below it.",
)
