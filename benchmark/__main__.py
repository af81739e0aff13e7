"""Times jointlab against stock otter on one core, and prints Markdown. See docs/speed.md."""

import argparse
import os
import platform
import statistics
import tempfile
from pathlib import Path

import psutil

from benchmark import timing
from benchmark.commands import compile_bytecode
from jointlab_grader.grading.fingerprint import versions
from jointlab_grader.model.course import PACKAGED, Homework


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmark", description=__doc__)
    parser.add_argument("homeworks", nargs="*", metavar="HW", help="default: all")
    parser.add_argument("--size", type=int, default=100, help="submissions in a class")
    parser.add_argument("--sample", type=int, default=5, help="of them, for the other tools")
    parser.add_argument("--large", type=int, default=1000, help="the large class; 0 for none")
    parser.add_argument("--seed", type=int, default=1, help="of the synthetic classes")
    options = parser.parse_args()
    homeworks = [PACKAGED.homework(name) for name in options.homeworks] or PACKAGED.homeworks

    compile_bytecode()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # every child inherits it
    print(_machine())
    with tempfile.TemporaryDirectory() as folder:
        times = {
            homework.name: timing.compare(
                homework, Path(folder, homework.name), options.size, options.sample, options.seed
            )
            for homework in homeworks
        }
        _print_comparison(times)
        if options.large:
            _print_growth(homeworks[-1], Path(folder), (options.size, options.large), options.seed)
    print(f"\n`jointlab --help`: {timing.help_seconds():.2f} s.")


def _print_comparison(times: dict[str, timing.Comparison]) -> None:
    _table(
        "Seconds per notebook | `jointlab grade` | `otter run` | Ratio | `jupyter execute` "
        "| Floor | Floor with demonstrations",
        [
            f"{name} | {t.ours:.3f} | {t.otter:.2f} | **{t.otter / t.ours:.1f}** "
            f"| {t.jupyter:.2f} | {t.floor:.3f} | {t.all_cells:.2f}"
            for name, t in times.items()
        ],
    )
    mean = statistics.geometric_mean(t.otter / t.ours for t in times.values())
    print(f"\nGeometric mean of the ratios: **{mean:.1f}**.")
    _table(
        "Seconds | Gradescope entry point | Ratio to `otter run` | Slowest `grader.check` "
        "| Unchanged class again | Class with one test changed",
        [
            f"{name} | {t.gradescope:.2f} | {t.otter / t.gradescope:.1f} "
            f"| {t.slowest_check:.2f} | {t.rerun:.2f} | {t.regrade:.2f}"
            for name, t in times.items()
        ],
    )


def _print_growth(homework: Homework, folder: Path, sizes: tuple[int, int], seed: int) -> None:
    runs = {size: timing.whole_class(homework, folder / str(size), size, seed) for size in sizes}
    _table(
        f"Class size ({homework.name}) | Seconds per notebook | Grader's peak memory (MB)",
        [
            f"{size} | {run.seconds / size:.3f} | {run.peak_bytes / 2**20:.0f}"
            for size, run in runs.items()
        ],
    )


def _table(header: str, rows: list[str]) -> None:
    print()
    for row in (header, " | ".join(["---"] * (header.count("|") + 1)), *rows):
        print(f"| {row} |")


def _machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.split(":")[1].strip() for line in lines if line.startswith("model name"))
    memory = psutil.virtual_memory().total / 2**30
    libraries = ", ".join(f"{name} {version}" for name, version in versions().items())
    return f"One core of {next(names, platform.machine())}, {memory:.0f} GB. {libraries}."


main()
