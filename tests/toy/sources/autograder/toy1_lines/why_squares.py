from jointlab_grader.marking import Choice

question = Choice(
    "why_squares",
    2,
    right="AC",
    wrong={
        "B": ("robust", "A far point counts for more when it is squared."),
        "D": ("interpolates", "A line has only two numbers to choose."),
    },
)
