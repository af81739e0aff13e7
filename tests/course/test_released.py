"""Notebooks of release 0.1.0, filled in with that release's solutions, keep their marks."""

import zipfile
from pathlib import Path

import pytest

from jointlab_grader.intake import read_folder
from jointlab_grader.model.course import PACKAGED

RELEASED = Path(__file__).with_name("released")
AUTOMATIC_POINTS = {
    "hw1_gaussians": 93,
    "hw2_kde": 94,
    "hw3_transforms": 94,
    "hw4_pca": 92,
    "hw5_images": 92,
}


@pytest.mark.parametrize(("name", "points"), AUTOMATIC_POINTS.items())
def test_it_earns_full_marks_inside_the_folder_it_came_in(grader, tmp_path, name, points):
    with zipfile.ZipFile(tmp_path / "handed_in.zip", "w") as archive:
        archive.write(RELEASED / f"{name}.ipynb", f"{name}/{name}.ipynb")
        archive.writestr(f"{name}/jointlab/__init__.py", "raise ImportError('the older helper')")
    homework = PACKAGED.homework(name)
    result = grader.grade(homework, read_folder(tmp_path, homework), pictures=False)
    assert (result.earned, result.cell_failures) == (pytest.approx(points), ())
    assert list(result.written.values()) == ["A synthetic answer."]
