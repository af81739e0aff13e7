"""A student's whole path: one pip install, real JupyterLab in Chromium, the export, its marks."""

import json
import os
import secrets
import shutil
import subprocess
import time
import venv
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from jointlab_grader.cli import main
from release.gradescope_layout import scores

pytestmark = pytest.mark.slow

QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none", "autoClosingBrackets": False},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},  # only the export may save
}
ANSWER = "from sklearn.preprocessing import scale; scaled_digits = scale(pixels)"


@contextmanager
def jupyterlab(environment, folder, home):
    """Yields the address of a server that knows nothing of this user's settings or packages."""
    for name, settings in SETTINGS.items():
        path = home / f".jupyter/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    command = [environment / "bin/jupyter", "lab", "--no-browser", "--ip=127.0.0.1", "--port=0"]
    command += ["--allow-root"] if os.geteuid() == 0 else []
    command += ["--LabApp.extension_manager=readonly"]  # the default one asks PyPI
    token = secrets.token_hex()
    variables = {"HOME": str(home), "PATH": f"{environment}/bin:{os.defpath}"}
    with subprocess.Popen(command, cwd=folder, env=variables | {"JUPYTER_TOKEN": token}) as server:
        try:
            give_up = time.monotonic() + 200
            while not (found := [p for p in home.rglob("jpserver-*.json") if p.stat().st_size]):
                assert server.poll() is None and time.monotonic() < give_up
                time.sleep(0.5)
            yield f"{json.loads(found[0].read_bytes())['url']}lab/tree/hw4_pca.ipynb?token={token}"
        finally:
            server.terminate()


@pytest.fixture
def environment(student_folder, tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    install = [tmp_path / "venv/bin/python", "-m", "pip", "install", "-qr", "requirements.txt"]
    subprocess.run(install, cwd=student_folder, check=True, timeout=1800)
    return tmp_path / "venv"


@pytest.fixture
def page(environment, student_folder, tmp_path):
    shutil.copy(student_folder / "hw4_pca.ipynb", student_folder / "a neighbour.ipynb")
    with jupyterlab(environment, student_folder, tmp_path / "home") as address:  # noqa: SIM117
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=QUIET_BROWSER
            )
            page = browser.new_page(viewport={"width": 1100, "height": 900})
            page.set_default_timeout(200_000)
            expect.set_options(timeout=200_000)
            page.goto(address)
            yield page


def cell(page, text):
    return page.locator(".jp-CodeCell").filter(has=page.locator(".cm-content", has_text=text))


def run(page, text, typed=None):
    cell(page, text).locator(".cm-content").click()
    if typed:
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(typed)
    page.keyboard.press("Control+Enter")


def menu(page, *labels):
    page.get_by_role("menuitem", name=labels[0], exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(labels[1], exact=True).click()


def test_from_the_download_to_a_mark(page, student_folder, tmp_path):
    expect(page.get_by_text("| Idle")).to_be_visible()
    menu(page, "Run", "Run All Cells")
    handing_in = cell(page, "export(grader").locator(".jp-OutputArea")
    expect(handing_in).to_contain_text("started: plot_digit_grid, scaled_digits, why_scale")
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
    expect(handing_in).to_contain_text("started: plot_digit_grid, why_scale")
    page.screenshot(path=tmp_path / "export.png")
    with page.expect_download() as download:
        handing_in.get_by_role("link").click()
    download.value.save_as(handed_in := tmp_path / "class/student_01.zip")

    assert main(["grade", "hw4_pca", str(handed_in.parent), "--out", str(tmp_path / "out")]) == 0
    results = json.loads((tmp_path / "out/results/student_01.json").read_bytes())
    assert results["score"] == scores(results)["scaled_digits"] == 8
