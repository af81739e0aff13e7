"""How any check, public or hidden, says that an answer is not right."""


class WrongAnswer(AssertionError):
    """A verdict on an answer. Any other exception from a check is a fault of the check.

    `cause` is a short stable name such as "not-centred", by which mistakes are counted.
    `problem` says what went wrong and `advice` what to try. Neither may hold a hidden value.

        raise WrongAnswer("negative", "A variance is negative.", "Square before you average.")
    """

    # If it sums up several mistakes: the cause, problem and advice of each, to count them by.
    parts: tuple[tuple[str, str, str], ...] = ()

    def __init__(self, cause: str, problem: str, advice: str = "") -> None:
        super().__init__(cause, problem, advice)
        self.cause = cause
        self.problem = problem
        self.advice = advice

    def __str__(self) -> str:
        return f"{self.problem} {self.advice}".strip()


NOT_ANSWERED = "not-answered"
# These two are no verdicts on the work. They leave the question without a mark.
CANNOT_JUDGE = "cannot-judge"  # our blind spot, so staff look at the answer
FAULT = "grader-fault"  # our bug or our machine, so it is tried again


def not_answered(name: str) -> WrongAnswer:
    return WrongAnswer(NOT_ANSWERED, f"`{name}` is not answered yet.")
