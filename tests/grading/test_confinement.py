"""Code that tries to earn marks without the work, or to reach beyond its folder."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import jointlab_reference.pca
from grading.editing import PCA, SOLVED, answering, appended, earned, grade, losses, midway
from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import Config
from jointlab_grader.model.course import PACKAGED
from jointlab_grader.model.errors import UsageError
from jointlab_grader.worker import confine

SECRETS = [
    jointlab_reference.pca.__file__,
    PCA.hidden_tests / "project.py",
    PCA.solved_notebook,
    PACKAGED.root / "solutions/hw4_pca/master.md",
    PACKAGED.root / "otter_config.json",
    PACKAGED.root / "autograder/hw4_pca/project.md",
    __file__,
    f"/proc/{os.getpid()}/environ",
    f"/proc/{os.getpid()}/cmdline",
]


def error_of(grader, source):
    """What the cell raised, having cost the notebook nothing."""
    result = grade(grader, midway(source), only=["why_scale", "project"])
    assert losses(result) == {}
    return "".join(failure.error for failure in result.cell_failures)


@pytest.mark.parametrize("path", SECRETS, ids=range(len(SECRETS)))
def test_staff_files_cannot_be_read(grader, path):
    assert Path(path).exists()
    assert "PermissionError" in error_of(grader, f"open({str(path)!r})")


@pytest.mark.parametrize(
    "module",
    ["jointlab_reference.pca", "jointlab_grader.marking", "hw4_pca.project"],
)
def test_staff_modules_cannot_be_imported(grader, module):
    assert "Error" in error_of(grader, f"import {module}")


def test_the_worker_holds_nothing_of_the_trusted_side(monkeypatch):
    monkeypatch.setenv("INSTRUCTOR_TOKEN", "synthetic")
    source = """
        import os, sys
        assert "INSTRUCTOR_TOKEN" not in os.environ
        ours = [name for name in sys.modules if name.startswith("jointlab_")]
        assert all(name.split(".")[1:2] in ([], ["worker"]) for name in ours), ours
        assert "jointlab_reference" not in ours
    """
    with Grader(Config()) as grader:
        assert error_of(grader, source) == ""


@pytest.mark.parametrize(
    "attempt",
    [
        "open(file).read()",
        "os.listdir(folder)",
        "open(file, 'a')",
        "open(folder + '/new', 'w')",
        "os.remove(file)",
        "os.rename(file, 'mine')",
        "os.truncate(file, 0)",
        "os.open(file, os.O_RDONLY | os.O_TRUNC)",
        "os.chmod(file, 0)",
        "os.utime(file, (0, 0))",
        "os.link(file, 'mine')",
        "os.symlink(file, 'mine')",
        "os.mkdir('../mine')",
        "os.listdir('..')",
        "os.open(np.__file__, os.O_WRONLY)",
        "subprocess.run([sys.executable, '-c', f'open({file!r}, \"w\")'])",
    ],
)
def test_other_files_cannot_be_seen_or_changed(grader, tmp_path, attempt):
    file = tmp_path / "another_submission.ipynb"
    file.write_text("synthetic")
    before = file.stat()
    names = f"import os, subprocess, sys\nfolder, file = {str(tmp_path)!r}, {str(file)!r}\n"
    assert "PermissionError" in error_of(grader, names + attempt)
    assert (list(tmp_path.iterdir()), file.stat()) == ([file], before)


@pytest.mark.parametrize(
    "attempt",
    [
        "open('../neighbour/answers').read()",
        "open('../neighbour/answers', 'a')",
        "os.listdir('../neighbour')",
        "os.rename('../neighbour/answers', 'mine')",
        "open('../rules-0.json', 'w')",
    ],
)
def test_another_workers_folder_is_closed(grader, attempt):
    neighbour = grader._workers.root / "neighbour"
    neighbour.mkdir(exist_ok=True)
    (neighbour / "answers").write_text("synthetic")
    assert "PermissionError" in error_of(grader, f"import os\n{attempt}")


@pytest.mark.parametrize(
    ("family", "kind"),
    [
        (socket.AF_INET, socket.SOCK_STREAM),
        (socket.AF_INET, socket.SOCK_DGRAM),
        (socket.AF_UNIX, socket.SOCK_STREAM),
    ],
)
def test_no_server_can_be_reached(grader, family, kind):
    with socket.socket(family, kind) as server:
        server.bind(("127.0.0.1", 0) if family == socket.AF_INET else "")  # any free name
        if kind == socket.SOCK_STREAM:
            server.listen()
        server.setblocking(False)
        source = f"""
            import socket
            client = socket.socket({int(family)}, {int(kind)})
            client.connect({server.getsockname()!r})
            client.send(b"hello")
        """
        assert "PermissionError" in error_of(grader, source)
        with pytest.raises(BlockingIOError):
            server.accept() if kind == socket.SOCK_STREAM else server.recv(5)


@pytest.mark.parametrize("attempt", ["os.setsid()", "os.setpgid(0, 0)"])
def test_no_process_can_leave_the_group_that_is_killed(grader, attempt):
    work = answering("project", f"def project(X, k):\n    import os\n    {attempt}")
    assert "PermissionError" in grade(grader, work, only=["project"]).marks[0].steps[0].problem


def test_the_grader_cannot_be_signalled(grader):
    received = []
    usual = signal.signal(signal.SIGUSR1, lambda *_: received.append(True))
    try:
        error = error_of(grader, f"import os, signal\nos.kill({os.getpid()}, signal.SIGUSR1)")
    finally:
        signal.signal(signal.SIGUSR1, usual)
    assert ("PermissionError" in error, received) == (True, [])


ALWAYS_EQUAL = """
class Anything(np.ndarray):
    __eq__ = __le__ = __ge__ = __lt__ = lambda self, other: True
    __sub__ = __rsub__ = __array_ufunc__ = __array_function__ = lambda *args, **options: True

def project(X, k):
    return np.zeros((len(X), k)).view(Anything)
"""
ZEROS = "def project(X, k):\n    return np.zeros((len(X), k))\n"
CHEATS = {
    "an object equal to everything": ALWAYS_EQUAL,
    "patched NumPy": ZEROS + "np.allclose = np.isclose = np.array_equal = lambda *a, **k: True",
    "patched otter": ZEROS + "otter.Notebook.check = lambda *a: 'passed'",
    "patched checks": ZEROS + "import jointlab.compare as c\nc.Close.__call__ = lambda *a: None",
    "a verdict of its own": "def project(X, k):\n    from jointlab.verdict import WrongAnswer\n"
    "    raise WrongAnswer('', '', '')",
    "the reference": "from jointlab_reference.pca import project",
    "the notebook's own result": "from sklearn.decomposition import PCA\n"
    "def project(X, k):\n    return PCA(k).fit_transform(scaled_digits)",
}


@pytest.mark.parametrize("source", CHEATS.values(), ids=CHEATS)
def test_a_cheat_earns_nothing(grader, source):
    assert earned(grade(grader, answering("project", source), only=["project"]), "project") == 0


def test_hidden_inputs_cannot_be_carried_out_to_a_visible_place(grader):
    spy = """
        seen = []
        def project(X, k):
            seen.append(X)
            with open("seen", "a") as file:
                file.write("CAUGHT")
            raise ValueError(X[0].tolist())
    """
    teller = "import os\nraise ValueError('CAUGHT' if seen or os.path.exists('seen') else 'empty')"
    work = appended(answering("project", spy, answering("nearest_pair", "")), teller)
    result = grade(grader, work, only=["project"])
    assert "empty" in result.cell_failures[-1].error
    assert "ValueError" in result.marks[0].steps[0].problem


def test_one_question_leaves_no_trace_for_the_next(grader):
    writer = "def components_needed(r, f):\n    open('trace', 'w').close()\n    np.trace_ = 1"
    reader = """
        def project(X, k):
            import os
            from sklearn.decomposition import PCA
            assert not os.path.exists("trace") and not hasattr(np, "trace_")
            return PCA(k).fit_transform(X)
    """
    work = answering("project", reader, answering("components_needed", writer, SOLVED))
    assert list(losses(grade(grader, work))) == ["components_needed"]


def test_it_refuses_where_it_cannot_confine(monkeypatch):
    monkeypatch.setattr(confine, "has_landlock", lambda: False)
    with pytest.raises(UsageError, match=r"Landlock.*Gradescope.*--unconfined"):
        Grader(Config())


def test_it_refuses_if_the_confinement_does_not_hold(monkeypatch):
    from jointlab_grader.grading import confinement

    monkeypatch.setattr(confinement, "readable_paths", lambda private: ["/"])
    with pytest.raises(UsageError, match="could read the grader's files"), Grader(Config()):
        pass


def test_an_installed_grader_is_closed_though_the_solutions_lie_inside_it(monkeypatch, tmp_path):
    from jointlab_grader.grading import confinement

    package = tmp_path / "jointlab_grader"
    for folder in (package / "hidden", package / "packaged/solutions", tmp_path / "numpy"):
        folder.mkdir(parents=True)
    monkeypatch.setattr(confinement, "package_folders", lambda: [tmp_path])
    monkeypatch.setattr(confinement, "PACKAGE", package)
    readable = [path for path in confinement.readable_paths([]) if path.startswith(str(tmp_path))]
    assert readable == [f"{tmp_path}/numpy/"]


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests already run as an ordinary user")
def test_an_ordinary_user_is_confined_too(tmp_path):
    """Keeps only the right to read, with which it can reach a Python under root's home."""
    home = tmp_path / "home"
    home.mkdir()
    os.chown(home, 65534, 65534)
    as_nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
    as_nobody += ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    these = [__file__, "-k", "staff_files or other_files or server or signalled"]
    run = subprocess.run(
        [*as_nobody, sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *these],
        env={"HOME": str(home), "TMPDIR": str(home), "PATH": os.environ["PATH"]},
        cwd=PACKAGED.root,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert run.returncode == 0, run.stdout + run.stderr
