from jointlab_grader.marking import Matching

question = Matching(
    "terminology",
    6,
    options="ABCDEFGHI",
    key={
        "marginal": (
            "G",
            "marginal-misread",
            "A marginal adds over every value of the other variable. Holding that variable at "
            "one value gives a conditional distribution.",
        ),
        "independent": (
            "C",
            "independent-misread",
            "Independence is about whole distributions: every row of the table is in proportion "
            "to every other. A statement about means is weaker.",
        ),
        "uncorrelated": (
            "F",
            "uncorrelated-misread",
            "Multiply out the definition of the covariance, and see what it takes to make it 0.",
        ),
        "standardising": (
            "H",
            "standardising-misread",
            "Standardising treats each column by itself, and fixes its mean and its variance, "
            "not its range.",
        ),
        "eigenvector": (
            "B",
            "eigenvector-misread",
            "In Ku = λu, the vector u is a direction, and λ says how much it is stretched.",
        ),
        "KLT": (
            "D",
            "klt-misread",
            "The transform changes the axes, so each new coordinate mixes all the old columns.",
        ),
    },
)
