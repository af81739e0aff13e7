"""What each command does with its options. Each returns the exit status."""

from argparse import Namespace

from jointlab_grader import course
from jointlab_grader.config import Config, find_config, load_config
from jointlab_grader.errors import UsageError

DEMO_HOMEWORK = "hw4_pca"
DEMO_CLASS_SIZE = 30


def grade(options: Namespace) -> int:
    from jointlab_grader.classroom.run import grade_class

    return grade_class(
        course.homework(options.homework),
        options.submissions,
        options.out,
        _config(options),
        jobs=options.jobs,
        gradebook=options.gradebook,
        column=options.column,
        confined=not options.unconfined,
    )


def demo(options: Namespace) -> int:
    from jointlab_grader.classroom.run import grade_class
    from jointlab_grader.synthetic import write_class

    homework, config = course.homework(DEMO_HOMEWORK), _config(options)
    submissions = options.out / "synthetic-submissions"
    write_class(homework, submissions, DEMO_CLASS_SIZE, mishaps=True)
    print(f"Wrote {DEMO_CLASS_SIZE} synthetic submissions of {homework.name} to {submissions}")
    return grade_class(
        homework, submissions, options.out, config, jobs=options.jobs, confined=_can_confine()
    )


def verify(options: Namespace) -> int:
    from jointlab_grader.grading.grader import Grader

    homeworks = [
        homework
        for homework in _homeworks(options)
        if options.question in (None, *(question.name for question in homework.automatic))
    ]
    if not homeworks:
        raise UsageError(f"no automatically graded question is called {options.question!r}")
    fair = True
    with Grader(_config(options), confined=_can_confine()) as grader:
        from jointlab_grader.verify import table, verify

        for homework in homeworks:
            rows = verify(grader, homework, options.jobs, options.question)
            print(table(homework, rows))
            fair &= not any(row.fault for row in rows)
    return 0 if fair else 1


def release(options: Namespace) -> int:
    from jointlab_grader.release.write import write_release

    for path in write_release(_homeworks(options), find_config(options.config), options.out):
        print("wrote", path)
    print("Give students only the student zip. The autograder zip holds the answers.")
    return 0


def build(options: Namespace) -> int:
    from jointlab_grader.building.build import build

    stale = build(options.homework, check=options.check)
    for path in stale:
        print("stale:" if options.check else "wrote", path)
    if not stale:
        print("The generated files are up to date.")
    return 1 if stale and options.check else 0


def _config(options: Namespace) -> Config:
    return load_config(find_config(options.config))


def _homeworks(options: Namespace) -> tuple[course.Homework, ...]:
    return (course.homework(options.homework),) if options.homework else course.homeworks()


def _can_confine() -> bool:
    """`demo` and `verify` run only our own code, so they need not refuse where `grade` would."""
    from jointlab_grader.grading.confinement import obstacle

    return obstacle() is None
