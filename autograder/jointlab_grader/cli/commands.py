"""What each command does with its options. Each returns the exit status."""

import os
import shlex
import shutil
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from jointlab_grader.cli.course import (
    chosen_config,
    chosen_course,
    chosen_homeworks,
    chosen_names,
    config_file,
    own_course,
)
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import AuthorError, UsageError
lazy from jointlab_grader.authoring.build import build as build_homework
lazy from jointlab_grader.authoring.mutation import function_questions, summary, trials
lazy from jointlab_grader.authoring.release.write import write_release
lazy from jointlab_grader.authoring.samples import samples_for
lazy from jointlab_grader.authoring.scaffold import init_course, start_homework
lazy from jointlab_grader.authoring.synthetic import write_class
lazy from jointlab_grader.authoring.verify import table
lazy from jointlab_grader.authoring.verify import verify as verify_homework
lazy from jointlab_grader.classroom.folder import open_store
lazy from jointlab_grader.classroom.names import encodable
lazy from jointlab_grader.classroom.run import grade_class
lazy from jointlab_grader.classroom.similar.earlier import earlier_works
lazy from jointlab_grader.classroom.similar.pairs import keep_earlier
lazy from jointlab_grader.grading.confinement import obstacle
lazy from jointlab_grader.grading.grader import Grader
lazy from jointlab_grader.grading.this_machine import default_jobs
lazy from jointlab_grader.review.server import serve

DEMO_CLASS_SIZE = 30


def grade(options: Namespace) -> int:
    return grade_class(
        chosen_homeworks(options)[0],
        options.submissions,
        options.out,
        chosen_config(options),
        jobs=options.jobs,
        gradebook=options.gradebook,
        column=options.column,
        teams=options.teams,
        marks=options.marks,
        remove=options.remove,
        layout=options.layout,
        on_clash="replace" if options.replace else "keep both" if options.keep_both else "refuse",
        confined=not options.unconfined,
    )


def review(options: Namespace) -> int:
    with open_store(options.out, chosen_course(options), chosen_config(options)) as store:
        if options.earlier:
            works = earlier_works(options.earlier, store)
            keep_earlier(store, works)
            print(f"From now on the class is also compared with {len(works)} earlier notebooks.")
        return serve(store, options.port)


def demo(options: Namespace) -> int:
    course = chosen_course(options)
    if not options.homework and course.settings.demo in course.masters:
        options.homework = course.settings.demo
    homework, config = chosen_homeworks(options)[0], chosen_config(options)
    for question in homework.automatic:
        if not samples_for(homework, question.name):
            path = homework.hidden_tests / f"{question.name}.md"
            raise AuthorError(path, None, "the class is made of sample answers; write some here.")
    submissions = options.out / "synthetic-submissions"
    write_class(homework, submissions, DEMO_CLASS_SIZE, mishaps=True)
    print(f"Wrote {DEMO_CLASS_SIZE} synthetic submissions of {homework.name} to {submissions}")
    status = grade_class(
        homework,
        submissions,
        options.out,
        config,
        jobs=options.jobs,
        confined=_can_confine(),
        own_code=True,
    )
    _name_the_desk(options.out)
    return status


def verify(options: Namespace) -> int:
    homeworks = [
        homework
        for homework in chosen_homeworks(options)
        if options.question in (None, *(question.name for question in homework.automatic))
    ]
    if not homeworks:
        raise UsageError(f"no automatically graded question is called {options.question!r}")
    fair, config = True, chosen_config(options)
    with Grader(config, confined=_can_confine(), own_code=True) as grader:
        for homework in homeworks:
            rows = verify_homework(
                grader, homework, options.jobs or default_jobs(config), options.question
            )
            print(table(homework, rows))
            fair &= not any(row.fault for row in rows)
            if build_homework(homework, check=True).stale:
                print(f"These are older notebooks: run `jointlab build {homework.name}`.")
    return 0 if fair else 1


def mutate(options: Namespace) -> int:
    chosen = {
        homework: [
            name for name in function_questions(homework) if options.question in (None, name)
        ]
        for homework in chosen_homeworks(options)
    }
    if options.question and not any(chosen.values()):
        raise UsageError(f"no question answered with a function is called {options.question!r}")
    seed, weak = chosen_config(options).seed, False
    for homework, names in chosen.items():
        if names:
            tried = [trial for name in names for trial in trials(homework, name, seed)]
            print(summary(homework, tried), flush=True)
            weak |= any(trial.is_fault for trial in tried)
    return 1 if weak else 0


def release(options: Namespace) -> int:
    for path in write_release(chosen_homeworks(options), config_file(options), options.out):
        print("wrote", path)
    print(
        "Give students the student zip or the Colab notebook. The autograder zip has the answers."
    )
    return 0


def build(options: Namespace) -> int:
    course, any_stale = chosen_course(options), False
    for name in chosen_names(course, options):
        built = build_homework(Homework(course, name), check=options.check)
        for path in built.stale:
            change = "wrote" if (course.root / path).exists() else "removed"
            print("stale:" if options.check else change, path)
        print(built.summary)
        if options.list:
            print(built.listing)
        any_stale |= bool(built.stale)
    if not any_stale:
        print("The generated files are up to date.")
    return 1 if any_stale and options.check else 0


def init(options: Namespace) -> int:
    course = init_course(options.folder, empty=options.empty)
    print(f"Made a course in {options.folder}. Run jointlab there, or pass --course.")
    if course.masters:
        print(f"To adapt one of {', '.join(course.masters)}, edit solutions/<hw>/settings.toml.")
    print("To write a homework, run `jointlab new NAME`. Keep this folder from students.")
    return 0


def new(options: Namespace) -> int:
    course = own_course(options)
    if course is None:
        raise UsageError(
            "this folder is not in a course; make one with `jointlab init DIR`, "
            "then go there or pass --course DIR"
        )
    for path in start_homework(course, options.name):
        print("wrote", path.relative_to(course.root))
    print(build_homework(Homework(course, options.name)).summary)
    print("Edit these files, then run `jointlab build` and `jointlab verify`.")
    return 0


def _name_the_desk(out: Path) -> None:
    """As a command that works in this shell, whose PATH may lack the virtual environment."""
    program = Path(sys.argv[0])
    is_off_path = program.stem == "jointlab" and not shutil.which("jointlab")
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    command = join([str(program) if is_off_path else "jointlab", "review", str(out)])
    print(encodable(f"Open the marking desk: {command}", sys.stdout.encoding or "utf-8"))


def _can_confine() -> bool:
    """`demo` and `verify` run only our own code, so they need not refuse where `grade` would."""
    return obstacle() is None
