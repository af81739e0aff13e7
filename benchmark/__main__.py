"""Times jointlab against stock otter on one core, and prints Markdown. See docs/speed.md."""

import argparse
import os
import platform
import statistics
import tempfile
from pathlib import Path

import psutil

from benchmark import timing
from benchmark.classes import Classes
from benchmark.commands import compile_bytecode
from jointlab_grader.grading.fingerprint import versions
from jointlab_grader.model.course import PACKAGED, Homework


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmark", description=__doc__)
    parser.add_argument("homeworks", nargs="*", metavar="HW", help="default: all")
    parser.add_argument("--size", type=int, default=100, help="submissions in a class")
    parser.add_argument("--sample", type=int, default=8, help="the fewest runs of otter")
    parser.add_argument("--most", type=int, default=40, help="runs of otter, if its times vary")
    parser.add_argument("--large", type=int, default=1000, help="the large class; 0 for none")
    parser.add_argument("--seed", type=int, default=1, help="of the synthetic classes")
    parser.add_argument("--released", action="store_true", help="the first release's classes")
    options = parser.parse_args()
    if options.sample < 2:
        parser.error("--sample must be 2 or more, to tell how much otter's times vary")
    classes = Classes(options.seed, options.released)
    samples = range(options.sample, max(options.sample, options.most) + 1)
    homeworks = [PACKAGED.homework(name) for name in options.homeworks] or PACKAGED.homeworks

    compile_bytecode()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # every child inherits it
    print(_machine())
    with tempfile.TemporaryDirectory() as folder:
        times = {
            homework.name: timing.compare(
                homework, Path(folder, homework.name), classes, options.size, samples
            )
            for homework in homeworks
        }
        _print_comparison(times)
        _print_regrades(times)
        if options.large:
            _print_growth(homeworks[-1], Path(folder), classes, (options.size, options.large))
    print(f"\n`jointlab --help`: {timing.help_seconds():.2f} s.")


def _print_comparison(times: dict[str, timing.Comparison]) -> None:
    _table(
        "Seconds per notebook | `jointlab grade` | `otter run` | Its runs | Ratio "
        "| `jupyter execute` | Floor | Floor with demonstrations",
        [
            f"{name} | {t.ours:.3f} | {t.otter:.2f} "
            f"± {timing.uncertainty(t.otter_runs, t.size):.0%} | {len(t.otter_runs)} "
            f"| **{t.otter / t.ours:.1f}** | {t.jupyter:.2f} | {t.floor:.3f} | {t.all_cells:.2f}"
            for name, t in times.items()
        ],
    )
    mean = statistics.geometric_mean(t.otter / t.ours for t in times.values())
    print(f"\nGeometric mean of the ratios: **{mean:.1f}**.")
    _table(
        "Seconds | Gradescope entry point | Ratio to `otter run` | Slowest `grader.check`",
        [
            f"{name} | {t.gradescope:.2f} | {t.otter / t.gradescope:.1f} | {t.slowest_check:.2f}"
            for name, t in times.items()
        ],
    )
    mean = statistics.geometric_mean(t.otter / t.gradescope for t in times.values())
    print(f"\nGeometric mean of the ratios: **{mean:.1f}**.")


def _print_regrades(times: dict[str, timing.Comparison]) -> None:
    rows, shares = [], []
    for name, t in times.items():
        usual = statistics.mean(t.regrades.values())
        most, slowest = max((seconds, question) for question, seconds in t.regrades.items())
        shares += [seconds / t.full for seconds in t.regrades.values()]
        rows.append(
            f"{name} | {t.full:.1f} | {t.rerun:.1f} | {usual:.1f} (**{usual / t.full:.0%}**) "
            f"| {most:.1f} ({most / t.full:.0%}), `{slowest}`"
        )
    _table("Seconds per class | Full run | Unchanged | One test changed: mean | Slowest", rows)
    print(
        f"\nOver all {len(shares)} questions, a regrade takes **{statistics.mean(shares):.0%}** "
        f"of a full run; {sum(share <= 1 / 4 for share in shares)} take at most a quarter."
    )


def _print_growth(
    homework: Homework, folder: Path, classes: Classes, sizes: tuple[int, int]
) -> None:
    runs = {size: timing.whole_class(homework, folder / str(size), classes, size) for size in sizes}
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
