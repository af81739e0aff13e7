"""Times `grade` natively and in a real container, by turns, on one synthetic class.

Run it as root, with Podman and debootstrap: PYTHONPATH=tests python -m container.speed FOLDER
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from container.classes import points
from container.podman import Podman
from jointlab_grader.authoring.synthetic import write_class
from jointlab_grader.model.course import PACKAGED


def seconds_to_grade(podman, homework, submissions, out, *, natively):
    started = time.monotonic()
    process = podman.start_jointlab(
        "grade", homework.name, submissions, "--out", out, landlock=natively
    )
    output = process.communicate()[0]
    assert process.returncode == 0, output
    return time.monotonic() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where Podman keeps its images")
    parser.add_argument("--homework", default="hw4_pca")
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    podman, homework = Podman(options.folder.resolve()), PACKAGED.homework(options.homework)
    times = {True: [], False: []}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_class(homework, folder / "class", options.size, seed=1)
        # This builds the image, if need be.
        seconds_to_grade(podman, homework, homework.solved_notebook, folder / "0", natively=False)
        for number in range(options.rounds):
            outs = {natively: folder / f"{number}-{natively}" for natively in times}
            for natively, out in outs.items():
                seconds = seconds_to_grade(
                    podman, homework, folder / "class", out, natively=natively
                )
                times[natively].append(seconds)
            assert points(outs[True]) == points(outs[False])
    native, contained = statistics.median(times[True]), statistics.median(times[False])
    print(f"Natively {native:.1f} s, and in a container {contained:.1f} s, with the same marks.")
    print(f"The container has {native / contained:.0%} of the native speed.")


if __name__ == "__main__":
    main()
