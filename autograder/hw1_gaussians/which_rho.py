from jointlab_grader.marking import Matching

question = Matching(
    "which_rho",
    3,
    options="ABC",
    key={
        "plot 1": (
            "C",
            "falling-cloud-misread",
            "Its cloud falls to the right: large x1 goes with small x2.",
        ),
        "plot 2": (
            "A",
            "level-cloud-misread",
            "Its cloud has no tilt: x2 is spread in the same way on the left and on the right.",
        ),
        "plot 3": (
            "B",
            "rising-cloud-misread",
            "Its cloud rises to the right: large x1 goes with large x2.",
        ),
    },
)
