from jointlab_grader.marking import Value
from jointlab_reference.data import digits
from jointlab_reference.images import covariance_rank

data = digits()[0]
rank, size = covariance_rank(data), data.shape[1]

question = Value("covariance_rank", rank, coded=True)
question.case("the number of eigenvalues that are not zero", 3)

question.mistake(
    "size-for-rank",
    "This is the size of the matrix.",
    "Count only the eigenvalues that are clearly larger than rounding error.",
    gives=size,
)
for count in range(rank + 1, size):
    question.mistake(
        "rounding-error-counted",
        "An eigenvalue that is zero but for rounding error was counted.",
        "Do not compare with 0 exactly. Print the smallest few, and look for the jump.",
        gives=count,
    )
for count in range(rank - 14, rank):
    question.mistake(
        "small-taken-for-zero",
        "Some eigenvalues that are small, but not zero, were left out.",
        "Lower your threshold, and keep to float64. Print the smallest few, and look for the jump.",
        gives=count,
    )
question.mistake(
    "zeros-counted",
    "This is the number of eigenvalues that are zero.",
    "The rank counts the others.",
    gives=size - rank,
)
