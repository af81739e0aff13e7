"""`export` in a real kernel that has the student's folder. The tests play the editor."""

import json
import os
import zipfile
from types import SimpleNamespace

import pytest
from jupyter_client.manager import start_new_kernel

from jointlab.export import export
from jointlab_grader.intake import read_folder
from release.gradescope_layout import solved

EXPORT = 'export(grader, "hw4_pca")'
ANSWER = "why_scale = ['B', 'E']"


@pytest.fixture(scope="module")
def kernel(student_folder):
    manager, client = start_new_kernel(cwd=student_folder)
    try:
        execute(client, "import sys; sys.modules['rfc3987_syntax'] = None")  # slow, and unused
        execute(client, "import os, otter, jointlab.saved; from jointlab.export import export")
        assert str(student_folder) in execute(client, "print(jointlab.__file__)")
        execute(client, "grader = otter.Notebook()")
        execute(client, ANSWER)
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture
def folder(student_folder, kernel):
    for path in (*student_folder.glob("*.ipynb"), *student_folder.glob("*.zip")):
        path.unlink()
    execute(kernel, f"os.chdir({str(student_folder)!r}); jointlab.saved.WAIT_SECONDS = 60")
    return student_folder


def execute(client, code, on_request=None):
    """What the cell shows in the end. `on_request` makes it attended, and gets what it prints."""
    shown = []

    def hook(message):
        content = message["content"]
        if message["msg_type"] == "clear_output":
            shown.clear()
        elif text := content.get("text") or content.get("data", {}).get("text/plain"):
            shown.append(text)
            if on_request and "Saving" in text:
                on_request(text)

    reply = client.execute_interactive(
        code, allow_stdin=bool(on_request), output_hook=hook, timeout=120
    )
    assert reply["content"]["status"] == "ok", reply["content"]
    return "".join(shown)


def save(path, notebook, printed=None):
    if printed:
        notebook["cells"][-1]["outputs"] = [{"output_type": "stream", "text": [printed]}]
    path.write_text(json.dumps(notebook))


def exported(folder):
    (path,) = folder.glob("*.zip")
    with zipfile.ZipFile(path) as archive:
        return {n: archive.read(n).decode() for n in archive.namelist() if not n.startswith("__")}


def test_a_renamed_notebook_is_saved_and_told_from_its_neighbours(kernel, folder, pca):
    mine = folder / "my résumé #1 <final>.ipynb"
    for path in (mine, folder / "hw4_pca.ipynb", folder / "a copy.ipynb"):
        save(path, solved(pca, why_scale=ANSWER, written="Old text."))
    (folder / "broken.ipynb").write_text("[")
    execute(kernel, "os.chdir('..')")

    def on_request(printed):
        save(mine, solved(pca, why_scale=ANSWER, written="New text."), printed)
        save(folder / "a copy.ipynb", solved(pca, why_scale=ANSWER))

    shown = execute(kernel, EXPORT, on_request)
    assert list(exported(folder)) == [mine.name]
    assert "New text." in exported(folder)[mine.name]
    assert shown.startswith(f"Hand in {next(folder.glob('*.zip')).name}, which holds {mine.name}.")


def test_what_is_unanswered_is_listed_in_order(kernel, folder, pca):
    save(folder / "a.ipynb", solved(pca, why_scale=ANSWER, written=None))
    listed = ", ".join(q.name for q in pca.questions if q.name != "why_scale")
    assert execute(kernel, EXPORT).endswith(f": {listed}.")
    save(folder / "a.ipynb", solved(pca, why_scale=ANSWER))
    assert "what_the_map_hides" not in execute(kernel, EXPORT)


def test_a_save_without_the_latest_answer_is_not_exported(kernel, folder, pca):
    save(folder / "a.ipynb", solved(pca))
    assert "No zip was made. a.ipynb lacks your latest why_scale." in execute(kernel, EXPORT)
    assert not list(folder.glob("*.zip"))


def test_an_editor_that_does_not_save_gets_no_zip_until_it_does(kernel, folder, pca):
    execute(kernel, "jointlab.saved.WAIT_SECONDS = 1")
    notebook = solved(pca, why_scale=ANSWER)
    save(folder / "a.ipynb", notebook)
    os.utime(folder / "a.ipynb", (1e9, 1e9))
    assert "may lack your latest changes" in execute(kernel, EXPORT, lambda printed: None)
    assert not list(folder.glob("*.zip"))

    def save_without_outputs(printed):
        save(folder / "a.ipynb", notebook)
        save(folder / "newer but other.ipynb", solved(pca))

    execute(kernel, "jointlab.saved.WAIT_SECONDS = 3")
    execute(kernel, EXPORT, save_without_outputs)
    assert list(exported(folder)) == ["a.ipynb"]


def test_a_missing_notebook_gets_a_message(kernel, folder):
    assert "No zip was made. This notebook is not saved in" in execute(kernel, EXPORT)


def test_the_students_own_files_reach_the_grader(kernel, folder, pca, tmp_path):
    for name in ("my_tools.py", "my data.csv", "diary.txt"):
        (folder / name).write_text("1")
    cell = "import my_tools\nopen('my data.csv').close()"
    execute(kernel, cell)
    save(folder / "a.ipynb", solved(pca, cell, why_scale=ANSWER))
    execute(kernel, EXPORT)
    assert exported(folder).keys() == {"a.ipynb", "my_tools.py", "my data.csv"}
    next(folder.glob("*.zip")).rename(tmp_path / "handed in.zip")
    assert read_folder(tmp_path, pca).helpers.keys() == {"my_tools.py", "my data.csv"}


def test_colab_is_told_to_download_the_notebook(monkeypatch, capsys):
    shell = type("Shell", (), {"__module__": "google.colab._shell", "user_ns": {}})()
    monkeypatch.setattr("jointlab.export.get_ipython", lambda: shell)
    monkeypatch.setattr("jointlab.export.display", lambda forms, raw: print(forms["text/plain"]))
    export(SimpleNamespace(_grading_mode=False), "hw4_pca")
    assert "Download .ipynb" in capsys.readouterr().out
