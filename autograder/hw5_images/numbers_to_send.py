from jointlab_grader.marking import Close, Value

n, d, k = 1797, 64, 10
scores, components, mean = n * k, k * d, d

question = Value("numbers_to_send", scores + components + mean, Close(relative=0, absolute=0.1))
question.case("the two largest parts", 1, Close(relative=0, absolute=mean))
question.case("every part", 2)

question.mistake(
    "scores-only",
    "This counts the scores alone.",
    "Your friend cannot use them without the rest of the formula for x̂.",
    gives=scores,
)
question.mistake(
    "mean-forgotten",
    "This leaves out the mean image.",
    "Go through the formula for x̂ term by term.",
    gives=scores + components,
)
question.mistake(
    "components-forgotten",
    "This leaves out the components.",
    "They were learned from the data, so your friend does not have them.",
    gives=scores + mean,
)
question.mistake(
    "scores-forgotten",
    "This counts what all the images share, and nothing that tells them apart.",
    "Each image needs its own scores.",
    gives=components + mean,
)
question.mistake(
    "eigenvalues-sent",
    "This has k numbers too many.",
    "The eigenvalues choose the components, but do not appear in the formula for x̂.",
    gives=scores + components + mean + k,
)
