"""The one error that reading a submission raises."""

from jointlab_grader.model.results import Status


class Refusal(Exception):
    """Why a submission is not graded. The message names the cause and what to do."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(status, message)
        self.status = status
        self.message = message

    def __str__(self) -> str:
        return self.message


def unreadable(file: str, cause: str, advice: str = "Hand in the saved .ipynb file.") -> Refusal:
    return Refusal(Status.UNREADABLE, f"{file} {cause}. {advice}")


def too_large(file: str, cause: str, advice: str = "Hand in the notebook alone.") -> Refusal:
    return Refusal(Status.TOO_LARGE, f"{file} {cause}. {advice}")
