"""Reads otter_config.json, the one configuration of every entry point."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from jointlab_grader.model.course import Course
from jointlab_grader.model.errors import UsageError

FILE_NAME = "otter_config.json"

Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]

# Otter settings for things that jointlab does not do, with the value that turns each off.
_ONLY_WHEN_OFF: dict[str, Any] = {
    "assignment_id": None,
    "assignment_name": None,
    "autograder_dir": "/autograder",
    "course_id": None,
    "debug": False,
    "filtering": False,
    "grade_from_log": False,
    "lang": "python",
    "log_level": None,
    "pagebreaks": False,
    "pdf": False,
    "pdf_via_html": False,
    "plugins": [],
    "seed_variable": None,
    "serialized_variables": None,
    "submit_blank_pdf_on_export_failure": False,
    "token": None,
    "use_submission_pdf": False,
    "warn_missing_pdf": False,
}
# Settings that change no mark and nothing that a student sees here.
_WITHOUT_EFFECT = {
    "logo",
    "miniconda_path",
    "print_score",
    "print_summary",
    "show_all_public",
    "zips",
}


class _Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class Limits(_Settings):
    cell_seconds: Positive = 60
    call_seconds: Positive = 30
    submission_seconds: Positive = 240
    memory_mb: Positive = 2048
    output_mb: Positive = 20
    disk_mb: Positive = 100
    processes: Annotated[int, Field(ge=0)] = 16


class Config(_Settings):
    """Apart from `limits`, the names, meanings and defaults are otter's."""

    seed: Annotated[int, Field(ge=0, lt=2**32)] | None = None
    show_hidden: bool = False
    show_stdout: bool = False
    force_public_test_summary: bool = True
    points_possible: Positive | None = None
    score_threshold: Annotated[float, Field(ge=0, le=1)] | None = None
    limits: Limits = Limits()

    def automatic_score(self, earned: float, possible: float) -> tuple[float, float]:
        """The automatic points and their maximum, after `points_possible` and the threshold."""
        maximum = self.points_possible or possible
        if self.score_threshold is not None:
            return (maximum if earned / possible >= self.score_threshold else 0), maximum
        return earned * maximum / possible, maximum


def find_config(course: Course, given: Path | None = None) -> Path:
    """The file named by `--config`, else the current folder's, else the course's."""
    return given or (Path(FILE_NAME) if Path(FILE_NAME).exists() else course.root / FILE_NAME)


def load_config(path: Path, ignored: Collection[str] = ()) -> Config:
    try:
        settings = json.loads(path.read_bytes())
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not valid JSON: {error}") from error
    if not isinstance(settings, dict):
        raise UsageError(f"{path} must hold one JSON object")
    for key, off in _ONLY_WHEN_OFF.items():
        if settings.pop(key, off) != off and key not in ignored:
            raise UsageError(f"{path}: jointlab cannot honour otter's setting {key!r}; remove it")
    try:
        return Config.model_validate(
            {k: v for k, v in settings.items() if k not in _WITHOUT_EFFECT}
        )
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        reason = "no such setting" if first["type"] == "extra_forbidden" else first["msg"]
        raise UsageError(f"{path}: {key!r}: {reason}") from error
