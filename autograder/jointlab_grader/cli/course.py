"""Finds the course, the homeworks and the configuration that the options name."""

from argparse import Namespace
from pathlib import Path

from jointlab_grader.model.config import FILE_NAME, Config, find_config, load_config
from jointlab_grader.model.course import PACKAGED, Course, Homework, full_name, is_course
from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.libraries import extra_libraries


def own_course(options: Namespace) -> Course | None:
    """That of `--course`, else the one that the current folder is in."""
    if options.course:
        if not is_course(options.course):
            raise UsageError(
                f"{options.course} is not a course, as it has no solutions/opening.md; "
                "make one with `jointlab init DIR`"
            )
        return Course(options.course.resolve())
    roots = filter(is_course, (Path.cwd(), *Path.cwd().parents))
    return next(map(Course, roots), None)


def chosen_course(options: Namespace) -> Course:
    return own_course(options) or PACKAGED


def chosen_names(course: Course, options: Namespace) -> list[str]:
    if not course.masters:
        raise UsageError("this course has no homework yet; add one with `jointlab new NAME`")
    if not options.homework:
        return course.masters
    try:
        return [full_name(options.homework, course.masters)]
    except UsageError as error:
        advice = "; for a course of your own, pass --course DIR" if course is PACKAGED else ""
        raise UsageError(f"{error}{advice}") from None


def chosen_homeworks(options: Namespace) -> list[Homework]:
    course = chosen_course(options)
    homeworks = list(map(course.homework, chosen_names(course, options)))
    for homework in homeworks:
        extra_libraries(homework)  # refuses if one is not installed
    return homeworks


def config_file(options: Namespace) -> Path:
    if course := own_course(options):
        return Path(options.config or course.root / FILE_NAME)
    return find_config(PACKAGED, options.config)


def chosen_config(options: Namespace) -> Config:
    return load_config(config_file(options))
