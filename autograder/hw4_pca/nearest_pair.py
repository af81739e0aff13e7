from jointlab_grader.marking import Choice

question = Choice(
    "nearest_pair",
    3,
    right="35",
    wrong={
        "0": ("edges-for-centres", "The zeros touch other digits only at their cluster's edge."),
        "1": (
            "strays-for-centres",
            "Stray ones lie among several digits, but a centre is the mean of the whole class.",
        ),
        "2": (
            "close-but-not-closest",
            "The twos have near neighbours, but one pair is nearer still. Compare the distances "
            "between the centres in the map's two coordinates.",
        ),
        "4": (
            "border-for-centre",
            "The fours border another digit, but the centres are far apart.",
        ),
    },
    told_how_many=True,
)
