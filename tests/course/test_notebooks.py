"""The generated notebooks, as students meet them."""

import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from jointlab_grader.authoring.build import build
from jointlab_grader.model.course import PACKAGED

each_homework = pytest.mark.parametrize("homework", PACKAGED.homeworks, ids=lambda hw: hw.name)


@each_homework
def test_the_generated_files_are_up_to_date(homework):
    assert build(homework, check=True).stale == []


def run_in_kernel(path, homework, folder):
    """Every output, and what each check showed. A traceback fails."""
    shutil.copytree(homework.public_tests, folder / "tests")
    notebook = nbformat.read(shutil.copy(path, folder), as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()
    assert '"output_type": "error"' not in nbformat.writes(notebook)
    assert "OutputModel" not in nbformat.writes(notebook), "nbclient can hang on an Output widget"
    checks = [cell for cell in notebook.cells if cell.source.startswith("grader.check(")]
    assert len(checks) == len(homework.automatic)
    return [cell.outputs[-1].data["text/html"] for cell in checks], notebook


@each_homework
def test_the_blank_notebook_runs_clean_and_is_not_answered(homework, tmp_path):
    checks, _ = run_in_kernel(homework.blank_notebook, homework, tmp_path)
    assert [check for check in checks if "not answered yet" not in check] == []


@each_homework
def test_the_solved_notebook_passes_every_check_and_shows_everything(homework, tmp_path):
    checks, notebook = run_in_kernel(homework.solved_notebook, homework, tmp_path)
    assert [check for check in checks if "✓" not in check] == []
    printed = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output for output in printed if "once you have answered" in output.get("text", "")]
    assert not [output for output in printed if "Warning" in output.get("text", "")]
