"""The command line. Imports are lazy, so that `--help` is instant."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jointlab_grader.cli.authors_errors import reporting_authors_errors
from jointlab_grader.model.errors import UsageError
lazy from jointlab_grader.cli import commands


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    # The grader's own arrays are tiny, and idle BLAS threads would spin on the workers' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # on Windows, a pipe or a file takes no σ

    try:
        with reporting_authors_errors():
            return int(getattr(commands, options.command)(options))
    except (UsageError, OSError) as error:
        print(f"jointlab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("jointlab: interrupted; run the same command again to go on", file=sys.stderr)
        return 130


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a whole number up to 65535")
    return int(text)


def _add_course(parser: argparse.ArgumentParser, default: str | None) -> None:
    parser.add_argument(
        "--course",
        type=Path,
        default=default,
        metavar="DIR",
        help="default: the course that this folder is in, else the packaged one",
    )


def _parser() -> argparse.ArgumentParser:
    config = argparse.ArgumentParser(add_help=False)
    config.add_argument(
        "--config",
        type=Path,
        metavar="FILE",
        help="default: the course's otter_config.json",
    )
    jobs = argparse.ArgumentParser(add_help=False)
    jobs.add_argument(
        "--jobs",
        type=_positive,
        metavar="N",
        help="notebooks graded at once (default: one a core, up to 8, as memory allows)",
    )
    some = argparse.ArgumentParser(add_help=False)
    some.add_argument("homework", nargs="?", metavar="HW", help="a homework (default: all)")

    parser = argparse.ArgumentParser(
        prog="jointlab", description="Write, release and grade notebook homeworks."
    )
    _add_course(parser, default=None)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, text: str, *parents: argparse.ArgumentParser) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=text, description=text, parents=list(parents))
        _add_course(added, default=argparse.SUPPRESS)  # it may also stand before the command
        return added

    demo = command("demo", "grade a synthetic class, ready for the marking desk", config, jobs)
    demo.add_argument("homework", nargs="?", metavar="HW", help="default: the course's choice")
    demo.add_argument("--out", type=Path, default=Path("jointlab-demo"), metavar="DIR")

    grade = command("grade", "grade a notebook, a folder or a platform's download", config, jobs)
    grade.add_argument("homework", metavar="HW", help="a homework")
    grade.add_argument(
        "submissions",
        type=Path,
        nargs="?",
        metavar="SUBMISSIONS",
        help="default: the work that --out holds",
    )
    grade.add_argument("--out", type=Path, required=True, metavar="DIR", help="for all results")
    grade.add_argument("--gradebook", type=Path, metavar="FILE", help="an export to fill in")
    grade.add_argument("--column", metavar="NAME", help="the gradebook's column, if it is unclear")
    grade.add_argument("--teams", type=Path, metavar="FILE", help="a table of who is in which team")
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    grade.add_argument(
        "--marks", type=Path, metavar="FILE", help="markers' copies of a sheet", **several
    )
    grade.add_argument("--remove", metavar="STUDENT", help="take these out of the class", **several)
    grade.add_argument(
        "--layout",
        choices=["one", "students", "sections"],
        help="SUBMISSIONS is one student's, or has an entry for each student, or for each section",
    )
    clash = grade.add_mutually_exclusive_group()
    clash.add_argument(
        "--replace", action="store_true", help="let this work count in place of any other"
    )
    clash.add_argument(
        "--keep-both",
        action="store_true",
        help="take namesakes from another folder for other students",
    )
    grade.add_argument(
        "--unconfined",
        action="store_true",
        help="run the notebooks with all your rights; only for notebooks that you trust",
    )

    review = command("review", "open the marking desk on a graded class", config)
    review.add_argument("out", type=Path, metavar="OUT", help="the --out folder of `grade`")
    review.add_argument("--port", type=_port, metavar="N", help="default: 8642, or any free one")
    review.add_argument(
        "--earlier", type=Path, metavar="DIR", help="an earlier term's work, to compare with"
    )

    release = command("release", "write the student and Gradescope zips", some, config)
    release.add_argument("--out", type=Path, required=True, metavar="DIR")

    verify = command("verify", "show that the tests are fair to sample answers", some, config, jobs)
    verify.add_argument("--question", metavar="NAME", help="only this question")

    mutate = command("mutate", "find slips in the right samples that lose no marks", some, config)
    mutate.add_argument("--question", metavar="NAME", help="only this question")

    build = command("build", "regenerate notebooks and public tests from the masters", some)
    build.add_argument("--check", action="store_true", help="only fail if any file is stale")
    build.add_argument("--list", action="store_true", help="also show each question's name")

    init = command("init", "make a course of your own to edit")
    init.add_argument("folder", type=Path, metavar="DIR")
    init.add_argument("--empty", action="store_true", help="without the packaged homeworks")

    new = command("new", "add a small homework to your course, ready to be changed")
    new.add_argument("name", metavar="NAME", help="letters, digits and underscores")
    return parser
