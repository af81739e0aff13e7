import zipfile

import pytest

from jointlab_grader import course
from jointlab_grader.cli import main


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The folder with every homework's two zips."""
    out = tmp_path_factory.mktemp("released")
    assert main(["release", "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="session")
def pca():
    return course.homework("hw4_pca")


@pytest.fixture(scope="module")
def student_folder(released, pca, tmp_path_factory):
    home = tmp_path_factory.mktemp("student")
    with zipfile.ZipFile(released / f"{pca.name}-student.zip") as archive:
        archive.extractall(home)
    return home / pca.name
