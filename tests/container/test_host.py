"""`grade` where it cannot confine natively, with a stand-in for Docker. See also test_podman."""

import psutil
import pytest

from container import stand_in
from container.classes import hand_in, points, results
from course.using import refusal, solved
from jointlab_grader.authoring.samples import as_work
from jointlab_grader.cli import main
from jointlab_grader.container.choice import machine_for
from jointlab_grader.container.image import ready_image
from jointlab_grader.container.program import running_program
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import Course
from jointlab_grader.model.results import Status
from toy import LINES, copy_of_toy_course, edit, toy_course, toy_homework

SWAPPED = "def slope(x, y):\n    return np.polyfit(y, x, 1)[0]  # σ"


def failing(path, verb="*", says="Cannot connect to the daemon"):
    path.write_text(f'#!/bin/sh\ncase $1 in {verb}) echo "{says}" >&2; exit 1; esac\n')
    path.chmod(0o755)


def command(tmp_path, course=None):
    wrong = solved(toy_homework(), slope=SWAPPED)
    hand_in(tmp_path / "class", {"right": solved(toy_homework()), "wrong": wrong})
    root = (course or toy_course()).root
    return f"grade {LINES} {tmp_path}/class --out {tmp_path}/out --course {root}"


def test_with_neither_program_it_says_what_to_install(programs, tmp_path, capsys):
    assert "Install Podman or Docker" in refusal(capsys, command(tmp_path))


def test_with_its_daemon_stopped_it_says_what_to_start(programs, tmp_path, capsys):
    failing(programs / "docker")
    message = refusal(capsys, command(tmp_path))
    assert "Cannot connect to the daemon" in message and "start docker" in message


def test_podman_serves_where_docker_is_stopped(programs):
    failing(programs / "docker")
    stand_in.install(programs, "podman")
    assert running_program("") == str(programs / "podman")


@pytest.mark.parametrize(
    ("verb", "told"), [("image|build", "could not be built"), ("run", "container has stopped")]
)
def test_a_failing_program_is_named_and_gives_no_mark(programs, tmp_path, capsys, verb, told):
    failing(programs / "docker", verb)
    assert main(command(tmp_path).split()) == 2
    assert told in capsys.readouterr().err
    assert not (tmp_path / "out/grades.csv").exists()


def test_an_extra_library_has_an_image_of_its_own(programs, tmp_path):
    stand_in.install(programs)
    course = copy_of_toy_course(tmp_path / "course")
    docker = running_program("")
    usual = ready_image(docker, course.homework(LINES))
    assert ready_image(docker, course.homework("toy10")) == usual
    (course.root / "solutions" / LINES / "settings.toml").write_text('libraries = ["pytest"]')
    assert ready_image(docker, Course(course.root).homework(LINES)) != usual
    assert len(stand_in.calls(programs, "build")) == 2


def test_a_class_is_graded_and_a_broken_test_is_named(programs, tmp_path, capsys):
    stand_in.install(programs)
    course = copy_of_toy_course(tmp_path / "course")
    test = course.hidden_tests(LINES) / "slope.py"
    edit(test, "question = ", "print('chatter')\nquestion = ")
    assert main(command(tmp_path, course).split()) == 0
    before = points(tmp_path / "out")
    assert [sum(marks.values()) for _, marks in before.values()] == [12, 8]
    assert results(tmp_path / "out")["wrong"].marks[0].code == SWAPPED

    edit(test, "print('chatter')", "1 / 0")
    assert main(command(tmp_path, course).split()) == 1
    assert f"jointlab: autograder/{LINES}/slope.py, line 6: " in capsys.readouterr().err

    assert len(stand_in.calls(programs, "build")) == 1
    first, _ = stand_in.calls(programs, "run")
    assert "--network=none" in first
    assert not any(option.startswith(("-v", "--volume", "--mount")) for option in first)


def test_a_container_that_dies_leaves_a_fault_and_no_zero(programs):
    stand_in.install(programs)
    homework, before = toy_homework(), set(psutil.Process().children())
    with machine_for(homework, Config(), private=(), confined=True) as container:
        assert container.jobs() >= 1
        (process,) = set(psutil.Process().children()) - before
        process.kill()
        result = container.grade(homework, as_work(solved(homework)))
    assert (result.status, result.marks) == (Status.FAULT, ())
    assert "container has stopped" in result.message
