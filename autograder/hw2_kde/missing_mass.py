from jointlab_grader.marking import Choice

question = Choice(
    "missing_mass",
    4,
    right="CD",
    wrong={
        "A": (
            "lost-mass-is-numerical-error",
            "The closed form gives the same number, and is good to many more digits. The limits "
            "of the integral leave something out.",
        ),
        "B": (
            "estimate-needs-rescaling",
            "Each kernel has area 1 over the whole line, and so has their average. Dividing would "
            "make the total more than 1.",
        ),
        "E": (
            "cdf-starts-at-the-minimum",
            "Half of the shortest shell's own kernel lies below it, so the CDF is above 0 there.",
        ),
    },
    reminder="Go back to the six bumps. Watch the outermost two as you move the slider.",
)
