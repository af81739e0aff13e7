from jointlab_grader.marking import Choice

question = Choice(
    "joint_and_marginals",
    4,
    right="ACE",
    wrong={
        "B": (
            "product-kernel-means-independent",
            "An average of products is not the product of the averages. The dependence lies in "
            "where the kernels stand.",
        ),
        "D": (
            "correlation-raises-every-box",
            "Both densities have total mass 1, so what one box gains another loses. Short, heavy "
            "abalone are far rarer than the product says.",
        ),
    },
    reminder="Which of the two pictures could you draw from the marginals alone?",
)
