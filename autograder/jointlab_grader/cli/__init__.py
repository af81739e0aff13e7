"""The command line. Each command imports what it needs, so that `--help` is instant."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from jointlab_grader.model.errors import UsageError


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    # The grader's own arrays are tiny, and idle BLAS threads would spin on the workers' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from jointlab_grader.cli import commands

    try:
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


def _parser() -> argparse.ArgumentParser:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    config = argparse.ArgumentParser(add_help=False)
    config.add_argument(
        "--config",
        type=Path,
        metavar="FILE",
        help="default: otter_config.json in this folder, else the packaged one",
    )
    jobs = argparse.ArgumentParser(add_help=False)
    jobs.add_argument(
        "--jobs",
        type=_positive,
        default=min(cores or 1, 8),
        metavar="N",
        help="notebooks graded at once (default: %(default)s)",
    )
    some = argparse.ArgumentParser(add_help=False)
    some.add_argument("homework", nargs="?", metavar="HW", help="such as hw4_pca (default: all)")

    parser = argparse.ArgumentParser(
        prog="jointlab", description="Five auto-graded homeworks on joint distributions."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, text: str, *parents: argparse.ArgumentParser) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=text, description=text, parents=list(parents))

    demo = command("demo", "grade a synthetic class and name its report", config, jobs)
    demo.add_argument("--out", type=Path, default=Path("jointlab-demo"), metavar="DIR")

    grade = command("grade", "grade a notebook, a folder or a platform's download", config, jobs)
    grade.add_argument("homework", metavar="HW", help="such as hw4_pca")
    grade.add_argument("submissions", type=Path, metavar="SUBMISSIONS")
    grade.add_argument("--out", type=Path, required=True, metavar="DIR", help="for all results")
    grade.add_argument("--gradebook", type=Path, metavar="FILE", help="an export to fill in")
    grade.add_argument("--column", metavar="NAME", help="the gradebook's column, if it is unclear")
    grade.add_argument(
        "--unconfined",
        action="store_true",
        help="run the notebooks with all your rights; only for notebooks that you trust",
    )

    release = command("release", "write the student and Gradescope zips", some, config)
    release.add_argument("--out", type=Path, required=True, metavar="DIR")

    verify = command("verify", "show that the tests are fair to sample answers", some, config, jobs)
    verify.add_argument("--question", metavar="NAME", help="only this question")

    build = command("build", "regenerate notebooks and public tests from the masters", some)
    build.add_argument("--check", action="store_true", help="only fail if any file is stale")
    return parser
