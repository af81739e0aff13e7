from jointlab_grader.marking import Matching

question = Matching(
    "marks_of_correlation",
    3,
    options="ABCDEF",
    key={
        "independent": (
            "E",
            "independence-misread",
            "Independent means that one variable says nothing about the other, so the density "
            "factorises. The contours are circles only if the variances are equal too.",
        ),
        "positively correlated": (
            "D",
            "positive-correlation-misread",
            "The covariance is the mean of (X1 − μ1)(X2 − μ2). It is positive when the two "
            "departures tend to share a sign, whatever the signs of the values themselves.",
        ),
        "negatively correlated": (
            "B",
            "negative-correlation-misread",
            "The covariance is negative when one variable tends to be above its mean while the "
            "other is below. The values themselves may all be positive.",
        ),
    },
)
