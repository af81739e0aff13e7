import numpy as np

from jointlab_grader.marking import Close, Value, numbers


def in_either_order(answer, expected):
    Close(absolute=0.01)(np.sort(numbers(answer, (2,))), np.sort(expected))


question = Value("characteristic_roots", [8, 3], in_either_order)
question.case("both roots", 3)

question.mistake(
    "diagonal-as-eigenvalues",
    "These are the variances on the diagonal.",
    "They are the eigenvalues only if the covariance is 0. The determinant has a second term.",
    gives=[7, 4],
)
question.mistake(
    "roots-negated",
    "Both roots have the wrong sign, and a variance cannot be negative.",
    "The factor λ − r gives the root r, not −r.",
    gives=[-8, -3],
)
question.mistake(
    "covariance-not-squared",
    "The determinant subtracts the covariance once, in place of its square.",
    "Subtract the product of both entries off the diagonal.",
    gives=np.roots([1, -11, 26]),
)
question.mistake(
    "coefficients-for-roots",
    "These are the coefficients of the quadratic.",
    "Go on to solve it for λ.",
    gives=[-11, 24],
)
