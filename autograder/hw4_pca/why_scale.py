from jointlab_grader.marking import Choice

question = Choice(
    "why_scale",
    4,
    right="AD",
    wrong={
        "B": (
            "scaling-decorrelates",
            "Shifting and stretching each column leaves every correlation as it was. "
            "Removing correlation is what PCA itself does.",
        ),
        "C": (
            "pca-ignores-scale",
            "PCA seeks variance, and multiplying a column by 10 multiplies its variance by 100, "
            "so the components turn towards that column.",
        ),
        "E": (
            "scaling-makes-normal",
            "Shifting and stretching keeps the shape of a histogram: a pixel that is mostly blank "
            "stays mostly one value.",
        ),
    },
    reminder="Compare the two maps of standard deviations, in the middle and at the edges.",
)
