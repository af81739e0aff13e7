import shutil

import pytest

from review.office import CLASS, Office


@pytest.fixture(scope="session")
def graded_toy_class(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("desk"))
    for student, answers in CLASS.items():
        office.hand_in(student, **answers)
    (office.folder / "export.csv").write_text(
        "login,name,Toy 1\n" + "".join(f"{s},Number {s[1:]} Émile,\n" for s in CLASS),
        encoding="utf-8",
    )
    office.grade(gradebook=office.folder / "export.csv", column="Toy 1")
    return office.folder


@pytest.fixture
def office(graded_toy_class, tmp_path):
    shutil.copytree(graded_toy_class, tmp_path, dirs_exist_ok=True)
    office = Office(tmp_path)
    with office.closing:
        yield office


@pytest.fixture(scope="session")
def untouched_office(graded_toy_class, tmp_path_factory):
    """Shared by the tests that change nothing, since a new desk compiles its templates again."""
    office = Office(shutil.copytree(graded_toy_class, tmp_path_factory.mktemp("desk") / "copy"))
    with office.closing:
        yield office
