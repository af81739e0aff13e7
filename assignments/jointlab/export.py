"""Packs the notebook for handing in."""

from typing import Any


def export(grader: Any, homework: str) -> None:
    grader.export(f"{homework}.ipynb", pdf=False, ignore_log=True)
