import pytest

from classroom.week import CLASS, Week, notebook


def _ungraded(folder):
    week = Week(folder)
    for student, kind in CLASS.items():
        week.hand_in(student, notebook(kind))
    return week


@pytest.fixture(scope="session")
def graded(tmp_path_factory):
    """The class after one real run. Not to be changed."""
    week = _ungraded(tmp_path_factory.mktemp("graded"))
    week.grade()
    return week


@pytest.fixture
def ungraded(tmp_path):
    return _ungraded(tmp_path)


@pytest.fixture
def primed(ungraded, graded):
    """A new output folder that already has the class's results, which saves grading them again."""
    return ungraded.prime(graded)


@pytest.fixture
def week(primed, capsys):
    primed.grade()
    capsys.readouterr()
    return primed
