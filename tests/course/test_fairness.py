"""`jointlab verify`: it passes for the real tests, and fails for unfair ones."""

import pytest

from jointlab_grader.authoring.verify import verify
from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import find_config, load_config
from jointlab_grader.model.course import PACKAGED, Course
from toy import LINES, edit, toy_homework


@pytest.mark.parametrize("homework", PACKAGED.homeworks, ids=lambda homework: homework.name)
def test_every_homework_is_fair(grader, homework):
    rows = verify(grader, homework, jobs=2)
    assert {row.question for row in rows} == {question.name for question in homework.automatic}
    assert [row for row in rows if row.fault] == []


def test_the_toy_homework_is_fair(grader):
    assert [row for row in verify(grader, toy_homework(), jobs=1) if row.fault] == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"slope", slope)', '"slope", slope, Close(0, 0))', "lost marks"),
        ('"slope", slope)', '"slope", slope, Close(1e3))', "lost no marks"),
        ('"swapped"', '"renamed"', "has no sample"),
        ('"swapped"', '"renamed"', "got another hint"),
    ],
)
def test_an_unfair_test_is_found(grader, root, old, new, fault):
    homework = Course(root).homework(LINES)
    edit(homework.hidden_tests / "slope.py", "import Function", "import Close, Function")
    edit(homework.hidden_tests / "slope.py", old, new)
    rows = verify(grader, homework, jobs=1, only="slope")
    assert any(fault in row.fault for row in rows)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_every_homework_is_fair_for_any_seed(seed):
    with Grader(load_config(find_config(PACKAGED)).model_copy(update={"seed": seed})) as grader:
        rows = [row for homework in PACKAGED.homeworks for row in verify(grader, homework, jobs=2)]
    assert [row for row in rows if row.fault] == []
