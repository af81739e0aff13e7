"""A student's whole path: one pip install, real JupyterLab in Chromium, the export, its marks."""

import json
import shutil
import subprocess
import venv

import pytest
from playwright.sync_api import expect

from jointlab_grader.cli import main
from release.gradescope_layout import scores
from student.lab import cell, jupyterlab, menu, open_notebook, run

pytestmark = [pytest.mark.slow, pytest.mark.browser]

ANSWER = "from sklearn.preprocessing import scale; scaled_digits = scale(pixels)"


@pytest.fixture
def environment(student_folder, tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    install = [tmp_path / "venv/bin/python", "-m", "pip", "install", "-qr", "requirements.txt"]
    subprocess.run(install, cwd=student_folder, check=True, timeout=1800)
    return tmp_path / "venv"


@pytest.fixture
def page(chromium, environment, student_folder, tmp_path):
    shutil.copy(student_folder / "hw4_pca.ipynb", student_folder / "a neighbour.ipynb")
    with jupyterlab(environment, student_folder, tmp_path / "home") as address:
        yield open_notebook(chromium, address("hw4_pca.ipynb"))


def test_from_the_download_to_a_mark(page, student_folder, tmp_path):
    menu(page, "Run", "Run All Cells")
    handing_in = cell(page, "export(grader").locator(".jp-OutputArea")
    expect(handing_in).to_contain_text("Your answers: 15 blank.")
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)

    widget = page.locator(".jp-CodeCell").filter(has=page.locator(".widget-slider")).first
    before = widget.locator("img").get_attribute("src")
    widget.locator(".noUi-base").first.click(position={"x": 35, "y": 2})
    expect(widget.locator("img")).not_to_have_attribute("src", before)
    widget.scroll_into_view_if_needed()
    page.screenshot(path=tmp_path / "slider.png")

    check = 'grader.check("scaled_digits")'
    expect(cell(page, check)).to_contain_text("is not answered yet")
    run(page, "scaled_digits = ...", ANSWER)
    run(page, check)
    expect(cell(page, check)).to_contain_text("Passed the public checks")
    page.screenshot(path=tmp_path / "check.png")

    menu(page, "File", "Rename Notebook…")
    page.locator(".jp-Dialog input").fill("my work (1).ipynb")
    page.keyboard.press("Enter")
    expect(page.get_by_role("tab", name="my work (1).ipynb")).to_be_visible()
    run(page, "export(grader")
    expect(handing_in).to_contain_text("which holds my work (1).ipynb")
    expect(handing_in).to_contain_text("Your answers: 14 blank, 1 passed.")
    page.screenshot(path=tmp_path / "export.png")
    with page.expect_download() as download:
        handing_in.get_by_role("link").click()
    download.value.save_as(handed_in := tmp_path / "class/student_01.zip")

    assert main(["grade", "hw4_pca", str(handed_in.parent), "--out", str(tmp_path / "out")]) == 0
    results = json.loads((tmp_path / "out/results/student_01.json").read_bytes())
    assert results["score"] == scores(results)["scaled_digits"] == 8
