from jointlab_grader.marking import Close, Value, each

close = Close(absolute=0.005)

question = Value("trace_and_determinant", (8.25, 3), close)
question.case("the trace", 2, each(close, None))
question.case("the determinant", 2, each(None, close))

question.mistake(
    "determinant-as-sum",
    "The determinant is not the sum of the eigenvalues.",
    "Each eigenvalue stretches one axis. What do three stretches together do to a volume?",
    gives=(8.25, 8.25),
)
question.mistake(
    "returned-in-reverse",
    "The two numbers are swapped.",
    "The trace adds the diagonal entries, and it goes first.",
    gives=(3, 8.25),
)
question.mistake(
    "eigenvalues-squared",
    "The eigenvalues were squared.",
    "They are variances already, not standard deviations.",
    gives=(40.0625, 9),
)
