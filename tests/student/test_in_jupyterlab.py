"""An evening in JupyterLab, in Chromium. The tests share one notebook, which has been run once."""

import json
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from jointlab_grader.model.course import PACKAGED
from student.kernels import solved, unpack
from student.lab import (
    jupyterlab,
    menu,
    open_beside,
    open_notebook,
    output,
    run,
    switch_to,
    type_in,
)

pytestmark = pytest.mark.browser

HOMEWORK = PACKAGED.homework("hw4_pca")
MINE, COPY, EXPORT = "mine.ipynb", "hw4_pca.ipynb", "export(grader"
ANSWERS = {
    "plot_eigendigits": (
        "def plot_eigendigits(components):\n"
        "    _, axes = plt.subplots(1, len(components), figsize=(8, 1.5))\n"
        "    for ax, row in zip(axes, components):\n"
        "        ax.imshow(row.reshape(8, 8))"
    ),
    "why_scale": "why_scale = [A, D]",
    "project": "def project(X, k):\n    return X[0]",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = unpack(HOMEWORK, tmp_path_factory.mktemp("evening"))
    for name in (MINE, COPY):
        (folder / name).write_text(json.dumps(solved(HOMEWORK, **ANSWERS)))
    return folder


@pytest.fixture(scope="module")
def address(folder):
    with jupyterlab(Path(sys.prefix), folder, folder.parent / "home") as address:
        yield address


@pytest.fixture(scope="module")
def page(chromium, address):
    page = open_notebook(chromium, address(MINE))
    menu(page, "Run", "Run All Cells")
    expect(output(page, EXPORT).locator("table")).to_be_visible()
    return page


def test_run_all_gets_past_wrong_answers_to_the_table(page):
    expect(output(page, 'check("why_scale")')).to_contain_text("put it in quotes")
    expect(output(page, "show.extremes")).to_contain_text("Look first at Question 11 (project)")
    rows = output(page, EXPORT).get_by_role("row")
    expect(rows.filter(has_text="plot_eigendigits")).to_contain_text("passed")
    expect(rows.filter(has_text="why_scale")).to_contain_text("failing")


def test_a_plot_without_show_appears_above_the_sliders(page):
    pictures = output(page, "show.mixing").locator("img")
    expect(pictures).to_have_count(2)
    eigendigits = pictures.first.bounding_box()
    assert eigendigits["width"] > 4 * eigendigits["height"]


def picture_after(page, key):
    """The bytes of the picture, once the key has moved the slider and the picture has changed."""
    shown = output(page, "show.turning_direction")
    before = shown.locator("img").get_attribute("src")
    shown.locator(".noUi-handle").press(key)
    expect(shown.locator("img")).not_to_have_attribute("src", before)
    return picture(page)


def picture(page):
    read = "async image => [...new Uint8Array(await (await fetch(image.src)).arrayBuffer())].join()"
    return hash(output(page, "show.turning_direction").locator("img").evaluate(read))


def test_a_slider_and_its_picture_agree_after_a_reload(page):
    at_100 = picture(page)
    at_101 = picture_after(page, "ArrowRight")
    assert at_101 != at_100
    page.reload()  # what was saved shows 100
    expect(output(page, "show.turning_direction").locator(".widget-readout")).to_have_text("101")
    assert picture(page) == at_101
    assert picture_after(page, "ArrowLeft") == at_100


def newest_export(folder):
    with zipfile.ZipFile(max(folder.glob("*.zip"))) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith(".ipynb"))
        return name, archive.read(name).decode()


def export_from_behind(page, folder, front):
    """The export begins only when the other tab is in front, as at the end of a long Run All."""
    go = folder / "go"
    wait = "for _ in range(1200):\n    time.sleep(0 if os.path.exists('go') else 0.1)"
    run(page, "show.one_digit", f"import os, time\n{wait}\nshow.one_digit(images[3])")
    run(page, EXPORT)
    switch_to(page, front)
    go.touch()
    expect(page.locator(".jp-OutputArea a[download]")).to_have_count(1)
    go.unlink()
    switch_to(page, MINE)


def test_the_export_has_the_latest_work_with_another_tab_in_front(page, folder):
    open_beside(page, "README.txt")
    switch_to(page, MINE)
    type_in(page, "arbitrary_signs = ", "arbitrary_signs = 'AE'  # typed last")
    export_from_behind(page, folder, "README.txt")
    name, text = newest_export(folder)
    assert name == MINE and "typed last" in text
    row = output(page, EXPORT).get_by_role("row").filter(has_text="arbitrary_signs")
    expect(row).to_contain_text("not run")


def test_the_export_is_of_this_notebook_with_a_copy_open_in_front(page, folder):
    open_beside(page, COPY)
    type_in(page, "reading_the_elbow = ", "reading_the_elbow = 'A'  # in the copy")
    switch_to(page, MINE)
    type_in(page, "reading_the_elbow = ", "reading_the_elbow = 'B'  # in mine")
    export_from_behind(page, folder, COPY)
    name, text = newest_export(folder)
    assert name == MINE and "in mine" in text and "in the copy" not in text
    assert "in the copy" not in (folder / COPY).read_text(), "only this notebook is saved"


def test_a_second_window_on_the_same_file_does_not_save_over_it(chromium, address, page, folder):
    behind = open_notebook(chromium, address(MINE, window="b"))
    behind.wait_for_timeout(2000)
    type_in(behind, "overlapping_digits = ", "overlapping_digits = [0]  # left behind")
    type_in(page, "overlapping_digits = ", "overlapping_digits = [1, 2, 3]  # latest")
    run(page, EXPORT)
    row = output(page, EXPORT).get_by_role("row").filter(has_text="overlapping_digits")
    expect(row).to_contain_text("not run")
    for text in (newest_export(folder)[1], (folder / MINE).read_text()):
        assert "# latest" in text and "left behind" not in text
