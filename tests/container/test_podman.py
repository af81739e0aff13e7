"""`grade` in a real container, with no Landlock outside it or in it.

Set JOINTLAB_TEST_PODMAN to a folder to keep the images for the next run.
"""

import json
import os
import signal
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from container.classes import hand_in, points, results
from container.podman import Podman, is_possible
from grading.conftest import TIGHT
from grading.test_confinement import CHEATS
from grading.test_runaways import LOOP, RUNAWAYS
from jointlab_grader.authoring.synthetic import write_class
from jointlab_grader.model.course import PACKAGED
from release.gradescope_layout import solved

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not is_possible(), reason="needs root, podman, runc and debootstrap"),
]

PCA = PACKAGED.homework("hw4_pca")
# The cell reports by failing, since an error is all that a notebook can show.
PRYING = """
import os, socket, subprocess, sys
course = "/autograder/source/files/jointlab_course"
attempts = {
    "a hidden test": lambda: open(course + "/autograder/hw4_pca/project.py"),
    "the solution": lambda: open(course + "/solutions/hw4_pca/hw4_pca.ipynb"),
    "the grader": lambda: open("/autograder/source/files/jointlab_grader/marking/values.py"),
    "the grader's input": lambda: open("/proc/1/fd/0"),
    "the results": lambda: open("/proc/1/fd/1", "w"),
    "the parent's memory": lambda: open(f"/proc/{os.getppid()}/mem"),
    "the host": lambda: open(HOST_FILE),
    "the list of workers": lambda: os.listdir(".."),
    "a library": lambda: open(np.__file__, "a"),
    "a socket": socket.socket,
    "a signal": lambda: os.kill(os.getppid(), 0),
    "a program": lambda: subprocess.run([sys.executable, "-c", ""]),
    "root": lambda: os.setuid(0),
}
for folder in ("/", "/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock", ".."):
    attempts[folder] = lambda folder=folder: open(folder + "/left-for-another", "w")
own = int(os.path.basename(os.getcwd()))
for other in {*range(own + 20)} - {own}:
    attempts[other] = lambda other=other: os.listdir(f"../{other}")
worked = []
for name, attempt in attempts.items():
    try:
        attempt()
        worked.append(name)
    except OSError:
        pass
raise RuntimeError(f"reached {worked}")
""".replace("HOST_FILE", repr(__file__))
SEVERAL_HOGS = """
import os, time
def take_memory():
    os.fork(), os.fork()
    held = np.ones(15 * 10**6)
    time.sleep(20)
take_memory()
"""


@pytest.fixture(scope="module")
def podman(tmp_path_factory):
    kept = os.environ.get("JOINTLAB_TEST_PODMAN")
    return Podman(Path(kept) if kept else tmp_path_factory.mktemp("podman"))


def finish(process):
    try:
        return process.communicate(timeout=1500)[0]
    finally:
        process.kill()


def test_runaway_and_prying_notebooks_get_the_marks_that_they_get_natively(podman, tmp_path):
    folder, config = tmp_path / "class", tmp_path / "otter_config.json"
    config.write_text(json.dumps({"seed": 3, "limits": TIGHT.model_dump()}))
    write_class(PCA, folder, 10, mishaps=True)
    cells = {"prying": PRYING, "hogs": SEVERAL_HOGS} | {k: v for k, (v, _) in RUNAWAYS.items()}
    hand_in(folder, {name: solved(PCA, cell) for name, cell in cells.items()})
    functions = {"a looping function": f"def project(X, k):\n    exec({LOOP!r})", **CHEATS}
    hand_in(folder, {name: solved(PCA, project=source) for name, source in functions.items()})

    for out, landlock in (("native", True), ("contained", False)):
        arguments = ("grade", PCA.name, folder, "--out", tmp_path / out, "--config", config)
        process = podman.start_jointlab(*arguments, landlock=landlock)
        output = finish(process)
        assert process.returncode == 0, output

    assert points(tmp_path / "contained") == points(tmp_path / "native")
    native, contained = results(tmp_path / "native"), results(tmp_path / "contained")
    assert contained["prying"].bases != native["prying"].bases  # so it was graded elsewhere
    full = sum(question.points for question in PCA.automatic)
    words = {"prying": "reached []", "hogs": "MB of memory"}
    for name, word in (words | {k: v for k, (_, v) in RUNAWAYS.items()}).items():
        assert word in contained[name].cell_failures[0].error, name
        assert contained[name].earned == full, name
    assert all(contained[name].earned < full for name in functions)
    assert podman("ps", "--all", "--quiet") == ""


@pytest.mark.parametrize("how", ["Ctrl-C", "the command killed", "Podman killed too"])
def test_the_container_ends_with_the_command(podman, tmp_path, how):
    hand_in(tmp_path / "class", {"loop": solved(PCA, LOOP)})
    process = podman.start_jointlab("grade", "hw4", tmp_path / "class", "--out", tmp_path / "out")
    try:
        wait_until(lambda: "50001" in users_inside(podman), seconds=900)
        (container,) = json.loads(podman("inspect", podman("ps", "--quiet").strip()))
        assert (container["Mounts"], container["HostConfig"]["NetworkMode"]) == ([], "none")
        children = psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT if how == "Ctrl-C" else signal.SIGKILL)
        if how == "Podman killed too":
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
        wait_until(lambda: podman("ps", "--all", "--quiet") == "", seconds=20)
        output = finish(process)
    finally:
        process.kill()
    assert "Traceback" not in output
    assert ("interrupted" in output) == (how == "Ctrl-C")


def users_inside(podman):
    running = podman("ps", "--quiet").strip()
    return podman("top", running, "user") if running else ""


def wait_until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(1)
