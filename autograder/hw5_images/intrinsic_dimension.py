from jointlab_grader.marking import Choice

question = Choice(
    "intrinsic_dimension",
    4,
    right="ACE",
    wrong={
        "B": (
            "rank-is-intrinsic-dimension",
            "The rank is the dimension of the smallest flat space that holds the data. A curved "
            "shape can have far fewer dimensions, and the faintest noise raises the rank.",
        ),
        "D": (
            "curse-counts-columns",
            "A pixel that is always blank adds 0 to every distance, so each image keeps its "
            "neighbours. The curse comes from directions in which the data varies.",
        ),
    },
    reminder="See where the digits' line crosses the curve, work out 2 to the power 64, and think "
    "of the coiled wire.",
)
