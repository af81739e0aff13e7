"""Hands in notebooks, and reads what `grade` made of them."""

import json

from jointlab_grader.classroom.folder import open_store
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import PACKAGED


def hand_in(folder, notebooks):
    folder.mkdir(exist_ok=True)
    for student, notebook in notebooks.items():
        (folder / f"{student}.ipynb").write_text(json.dumps(notebook))


def results(out):
    with open_store(out, PACKAGED, Config()) as store:
        return {student: store.result(attempt) for student, attempt in store.counting().items()}


def points(out):
    return {
        student: (result.status, {mark.name: mark.earned for mark in result.marks})
        for student, result in results(out).items()
    }
