"""Rehearses Gradescope and `otter grade` in a fresh minimal root file system, without Landlock.

Run it as root on Linux, with debootstrap installed: PYTHONPATH=tests python -m release.rehearse
"""

import argparse
import json
import pickle
import shutil
import stat
import tempfile
import zipfile
from pathlib import Path

from otter.grade.utils import merge_scores_to_df

from jointlab_grader.authoring.release.write import write_release
from jointlab_grader.model.config import find_config
from jointlab_grader.model.course import PACKAGED
from release.container import bootstrap, claim_memory_limit, copy_root, run_inside
from release.gradescope_layout import hand_in, read_results, scores, seen_at_once, solved

CONTAINER_MEGABYTES = 768  # Gradescope's smallest
MOST_MEGABYTES = 600
MOST_CPU_SECONDS = 300  # ten minutes of half a CPU

# The cell reports by failing, since an error is all that a notebook can show.
PROBE = """
import os, socket
def works(attempt, *args):
    try:
        attempt(*args)
    except OSError:
        return False
    return True
import jointlab.answers
raise RuntimeError([
    os.getuid() > 0,
    works(open, os.path.join(jointlab.__path__[0], "check.py")) and works(open, "mine", "w"),
    [path for path in {closed!r} if works(open, path)][:3],
    [path for path in {folders!r} if works(os.mkdir, path + "/probe")][:3],
    works(socket.socket) or works(os.kill, os.getppid(), 0),
])
"""
HOG = """
import os, time
import numpy as np
def take_memory():
    os.fork(), os.fork()
    held = []
    while len(held) < 100:
        held.append(np.ones(2**20))
        time.sleep(0.02)
take_memory()
"""


def set_up(root, label):
    run = run_inside(root, "bash", "/autograder/source/setup.sh", timeout=3000, look_every=1)
    assert run.status == 0, run.output
    size = sum(path.lstat().st_size for path in (root / "opt").rglob("*")) / 2**20
    print(f"{label}: setup.sh took {run.seconds:.0f} s and installed {size:.0f} MB", flush=True)
    return run.output


def grade(root, label, content, *, landlock=False, most_megabytes=MOST_MEGABYTES):
    hand_in(root / "autograder", content)
    run = run_inside(root, "/autograder/run_autograder", landlock=landlock)
    results = read_results(root / "autograder")
    print(
        f"  {label:<32}{results['score']:>5g} points {run.seconds:>6.1f} s "
        f"{run.cpu_seconds:>6.1f} s of CPU {run.megabytes:>5.0f} MB",
        flush=True,
    )
    assert (run.status, run.output) == (0, ""), run.output
    assert run.megabytes < most_megabytes
    assert run.cpu_seconds < MOST_CPU_SECONDS
    return results


def probe(root):
    """A cell that tries every file of /autograder but the helper, and every open folder."""

    def inside(path):
        return f"/{path.relative_to(root)}"

    helper = root / "autograder/source/files/jointlab"
    files = [path for path in (root / "autograder").rglob("*") if helper not in path.parents]
    closed = [*(inside(path) for path in files if path.is_file()), "/etc/passwd"]
    folders = [
        inside(path)
        for path in root.rglob("*")
        if stat.S_ISDIR(mode := path.lstat().st_mode) and mode & stat.S_IWOTH
    ]
    assert {"/tmp", "/var/tmp", "/dev/shm"} <= set(folders)
    return PROBE.format(closed=closed, folders=[*folders, "/", "/autograder/results", ".."])


def install_entry_point(autograder):
    shutil.copy(autograder / "source/run_autograder", autograder)
    (autograder / "run_autograder").chmod(0o755)


def rehearse_gradescope(root, homework, archive):
    autograder = root / "autograder"
    archive.extractall(autograder / "source")
    install_entry_point(autograder)
    assert "self-test passed" in set_up(root, "Gradescope")
    (autograder / "submission_metadata.json").write_text('{"previous_submissions": []}')
    grade_each_kind(root, homework)
    others = [other for other in PACKAGED.homeworks if other != homework]
    for other in others:  # their zips need the same image
        shutil.rmtree(autograder / "source")
        shutil.unpack_archive(root.parent / f"{other.name}-autograder.zip", autograder / "source")
        results = grade(root, f"{other.name}, solved", solved(other))
        assert results["score"] == sum(question.points for question in other.automatic)


def grade_each_kind(root, homework):
    full = sum(question.points for question in homework.automatic)
    blank = json.loads(homework.blank_notebook.read_bytes())
    victim = next(q for q in homework.automatic if f"def {q.name}(" in json.dumps(blank))

    assert grade(root, "solved", solved(homework))["score"] == full
    assert grade(root, "blank", blank)["score"] == 0

    loops = {victim.name: f"def {victim.name}(*args):\n    while True: pass"}
    results = grade(root, "a looping cell and function", solved(homework, "while 1: pass", **loops))
    assert "Cell 2 failed" in seen_at_once(results)
    assert scores(results)[victim.name] == 0 < results["score"]

    imports = {victim.name: f"from jointlab_reference.pca import project as {victim.name}"}
    results = grade(root, "importing the reference", solved(homework, **imports))
    assert "No module named 'jointlab_reference" in seen_at_once(results)
    assert scores(results)[victim.name] == 0 < results["score"]

    results = grade(root, "unreadable", json.dumps(blank)[:3000])
    assert results["score"] == 0 and "not graded (unreadable)" in seen_at_once(results)

    hogs = solved(homework, HOG)
    results = grade(root, "four processes taking memory", hogs, most_megabytes=CONTAINER_MEGABYTES)
    assert "Cell 2 failed" in seen_at_once(results) and results["score"] == full

    for landlock, label in ((False, "trying the confinement"), (True, "the same, with Landlock")):
        results = grade(root, label, solved(homework, probe(root)), landlock=landlock)
        assert "RuntimeError: [True, True, [], [], False]" in seen_at_once(results), results
        assert results["score"] == full


def rehearse_otter_grade(root, homework, archive):
    """In the order of otter's Dockerfile and `grade_submission`."""
    autograder, names = root / "autograder", archive.namelist()
    first = ("run_autograder", "setup.sh", "environment.yml", "requirements.")
    archive.extractall(autograder / "source", [name for name in names if name.startswith(first)])
    install_entry_point(autograder)
    (autograder / "source/run_autograder").unlink()
    set_up(root, "otter grade")
    (autograder / "submission_metadata.json").touch()
    later = ("run_otter.py", "files/", "tests/")
    archive.extractall(autograder / "source", [name for name in names if name.startswith(later)])
    overrides = {"zips": False, "pdf": False, "debug": False}
    config = json.loads(archive.read("otter_config.json")) | overrides
    (autograder / "source/otter_config.json").write_text(json.dumps(config))

    graded = []
    for label, content in (("solved", solved(homework)), ("unreadable", "")):
        grade(root, label, content)
        pickled = (autograder / "results/results.pkl").read_bytes()
        assert b"jointlab" not in pickled
        graded.append(pickle.loads(pickled))
        graded[-1].file = label
    sheet = merge_scores_to_df(graded).set_index("file")
    assert sheet.percent_correct["solved"] == 1
    assert sheet.grading_status["unreadable"].startswith("unreadable: ")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("homework", nargs="?", default="hw4_pca")
    parser.add_argument("--suite", default="bookworm", help="jammy is Gradescope's default")
    parser.add_argument("--mirror", help="needed for jammy on a machine that is not Ubuntu")
    parser.add_argument("--base", type=Path, help="copy this result of debootstrap instead")
    options = parser.parse_args(arguments)
    homework = PACKAGED.homework(options.homework)
    with tempfile.TemporaryDirectory(prefix="rehearsal-") as name:
        folder = Path(name)
        base = options.base or folder / "base"
        if not options.base:
            bootstrap(base, options.suite, options.mirror)
        write_release(PACKAGED.homeworks, find_config(PACKAGED), folder)
        with zipfile.ZipFile(folder / f"{homework.name}-autograder.zip") as archive:
            for rehearse in (rehearse_gradescope, rehearse_otter_grade):
                root = folder / rehearse.__name__
                copy_root(base, root)
                claim_memory_limit(root, CONTAINER_MEGABYTES)
                rehearse(root, homework, archive)
    print("Both rehearsals passed.")


if __name__ == "__main__":
    main()
