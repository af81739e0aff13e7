from jointlab_grader.marking import Choice

question = Choice(
    "overlapping_digits",
    5,
    right="235",
    wrong={
        "0": ("zero-stands-apart", "The zeros form a cluster of their own, touching few others."),
        "1": (
            "one-only-borders",
            "Some ones stray among other digits, but most lie together at one end of the second "
            "component.",
        ),
        "4": ("four-stands-apart", "The fours fill one end of the first component nearly alone."),
    },
    told_how_many=True,
)
