from jointlab_grader.marking import Close, Value

kept, dropped, d = [12, 7], [4, 1.5, 0.5], 5

question = Value("error_from_eigenvalues", sum(dropped) / d, Close(relative=0, absolute=0.004))
question.case("the mean squared error", 4)

question.mistake(
    "error-per-image",
    "This is the mean squared length of x − x̂, for a whole row.",
    "`reconstruction_error` is a mean over single entries.",
    gives=sum(dropped),
)
question.mistake(
    "divided-by-the-dropped",
    "This is the mean of the eigenvalues that are dropped.",
    "The error of a row is spread over all of its entries.",
    gives=sum(dropped) / len(dropped),
)
question.mistake(
    "kept-for-dropped",
    "This comes from the components that are kept.",
    "x − x̂ is made of the terms that are left out.",
    gives=sum(kept) / d,
)
question.mistake(
    "share-for-error",
    "This is the share of the variance that is lost.",
    "The error is in the squared units of the data, so the total variance does not divide it.",
    gives=sum(dropped) / sum(kept + dropped),
)
question.mistake(
    "eigenvalues-squared",
    "The eigenvalues were squared.",
    "An eigenvalue is a variance, so it is a mean square already.",
    gives=sum(value**2 for value in dropped) / d,
)
question.mistake(
    "only-the-next-component",
    "This counts only the third component.",
    "Every component after the second is left out.",
    gives=dropped[0] / d,
)
