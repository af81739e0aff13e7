"""What each command does with its options. Each returns the exit status."""

from argparse import Namespace

from jointlab_grader.model.config import Config, find_config, load_config
from jointlab_grader.model.course import PACKAGED, Homework
from jointlab_grader.model.errors import UsageError

DEMO_HOMEWORK = "hw4_pca"
DEMO_CLASS_SIZE = 30


def grade(options: Namespace) -> int:
    from jointlab_grader.classroom.run import grade_class

    return grade_class(
        PACKAGED.homework(options.homework),
        options.submissions,
        options.out,
        _config(options),
        jobs=options.jobs,
        gradebook=options.gradebook,
        column=options.column,
        confined=not options.unconfined,
    )


def demo(options: Namespace) -> int:
    from jointlab_grader.authoring.synthetic import write_class
    from jointlab_grader.classroom.run import grade_class

    homework, config = PACKAGED.homework(DEMO_HOMEWORK), _config(options)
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
        from jointlab_grader.authoring.verify import table, verify

        for homework in homeworks:
            rows = verify(grader, homework, options.jobs, options.question)
            print(table(homework, rows))
            fair &= not any(row.fault for row in rows)
    return 0 if fair else 1


def release(options: Namespace) -> int:
    from jointlab_grader.authoring.release.write import write_release

    for path in write_release(
        _homeworks(options), find_config(PACKAGED, options.config), options.out
    ):
        print("wrote", path)
    print("Give students only the student zip. The autograder zip holds the answers.")
    return 0


def build(options: Namespace) -> int:
    from jointlab_grader.authoring.build import build

    stale = build(PACKAGED, options.homework, check=options.check)
    for path in stale:
        print("stale:" if options.check else "wrote", path)
    if not stale:
        print("The generated files are up to date.")
    return 1 if stale and options.check else 0


def _config(options: Namespace) -> Config:
    return load_config(find_config(PACKAGED, options.config))


def _homeworks(options: Namespace) -> tuple[Homework, ...]:
    return (PACKAGED.homework(options.homework),) if options.homework else PACKAGED.homeworks


def _can_confine() -> bool:
    """`demo` and `verify` run only our own code, so they need not refuse where `grade` would."""
    from jointlab_grader.grading.confinement import obstacle

    return obstacle() is None
