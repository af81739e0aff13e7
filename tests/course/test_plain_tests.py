"""Hidden tests in otter's own exception-based format."""

import pytest

from course.using import built_with, marks, solved
from jointlab_grader.authoring.samples import as_work
from jointlab_grader.model.course import Course
from toy import LINES, edit, toy_homework

TEST = f"autograder/{LINES}/double_rise.py"


@pytest.mark.parametrize(
    ("answer", "earned", "cause"),
    [
        ("double_rise = 5", 2, None),
        ("double_rise = 4", 1, "wrong-values"),
        ("double_rise = 'five'", 0, "wrong-values"),
        ("double_rise = np.array([5, 5])", 0, "wrong-values"),
        ("double_rise = ...", 0, "not-answered"),
        ("", 0, "not-answered"),
    ],
)
def test_each_answer_gets_a_verdict(grader, answer, earned, cause):
    homework = toy_homework()
    mark = marks(grader, homework, solved(homework, double_rise=answer))["double_rise"]
    assert mark.earned == earned
    assert {step.cause for step in mark.steps if not step.passed} == {cause} - {None}
    assert not any("5" in step.problem for step in mark.steps)


def test_all_or_nothing_is_honoured(root, grader):
    edit(root / TEST, "OK_FORMAT", "all_or_nothing = True\nOK_FORMAT")
    homework = Course(root).homework(LINES)
    for answer, expected in ((4, 0), (5, 2)):
        notebook = solved(homework, double_rise=f"double_rise = {answer}")
        assert marks(grader, homework, notebook)["double_rise"].earned == expected


def test_a_question_named_in_otters_way_calls_a_function(root, grader):
    edit(root / f"solutions/{LINES}/master.md", "name: intercept", "name: q2")
    (root / f"autograder/{LINES}/intercept.py").unlink()
    (root / f"autograder/{LINES}/q2.py").write_text(
        "from otter.test_files import test_case\n"
        "name, points, OK_FORMAT = 'q2', 3, False\n"
        "@test_case()\n"
        "def test(intercept, np):\n"
        "    assert np.isclose(intercept(np.array([1, 2]), np.array([9, 8])), 10)\n"
    )
    homework = built_with(root, "")
    assert marks(grader, homework, solved(homework))["q2"].earned == 3
    mark = marks(grader, homework, solved(homework, q2="def intercept(x, y):\n    ..."))["q2"]
    assert mark.steps[0].cause == "not-answered"


def test_the_tests_own_bug_is_no_zero(root, grader):
    edit(root / TEST, "np.isclose", "isclose")
    homework = Course(root).homework(LINES)
    assert grader.grade(homework, as_work(solved(homework))).status == "grader fault"


def test_a_file_may_still_publish_its_own_steps(root, grader):
    with (root / f"autograder/{LINES}/slope.py").open("a") as test:
        test.write("globals().update(question.as_otter_test())\n")
    homework = Course(root).homework(LINES)
    steps = marks(grader, homework, solved(homework))["slope"].steps
    assert [(step.possible, step.passed) for step in steps] == [(1, True), (3, True)]
