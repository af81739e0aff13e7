import zipfile

import pytest

from jointlab_grader.cli import main
from jointlab_grader.model.course import PACKAGED
from toy import toy_homework


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The folder with every homework's two zips."""
    out = tmp_path_factory.mktemp("released")
    assert main(["release", "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="session")
def toy():
    return toy_homework()


@pytest.fixture(scope="session")
def toy_released(toy, tmp_path_factory):
    out = tmp_path_factory.mktemp("toy_released")
    assert main(["release", toy.name, "--course", str(toy.course.root), "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="session")
def pca():
    return PACKAGED.homework("hw4_pca")


@pytest.fixture(scope="module")
def student_folder(released, pca, tmp_path_factory):
    home = tmp_path_factory.mktemp("student")
    with zipfile.ZipFile(released / f"{pca.name}-student.zip") as archive:
        archive.extractall(home)
    return home / pca.name
