"""A real JupyterLab, and what a student does in it."""

import json
import os
import secrets
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import expect

PATIENCE = 120_000  # milliseconds
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},  # only the export may save
}


@contextmanager
def jupyterlab(environment, folder, home):
    """A server that knows nothing of this user's settings. Yields the address of each file."""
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
            url = json.loads(found[0].read_bytes())["url"]
            yield lambda file, window="a": f"{url}lab/workspaces/{window}/tree/{file}?token={token}"
        finally:
            server.terminate()


def open_notebook(browser, address):
    page = browser.new_page(viewport={"width": 1100, "height": 900})
    page.set_default_timeout(PATIENCE)
    expect.set_options(timeout=PATIENCE)
    page.goto(address)
    expect(page.get_by_text("| Idle")).to_be_visible()
    return page


def cell(page, text):
    """Of the notebook in front."""
    cells = page.locator(".jp-CodeCell:visible")
    return cells.filter(has=page.locator(".cm-content", has_text=text))


def output(page, text):
    return cell(page, text).locator(".jp-OutputArea")


def type_in(page, text, typed):
    cell(page, text).locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(typed)


def run(page, text, typed=None):
    if typed:
        type_in(page, text, typed)
    else:
        cell(page, text).locator(".cm-content").click()
    page.keyboard.press("Control+Enter")


def menu(page, *labels):
    page.get_by_role("menuitem", name=labels[0], exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(labels[1], exact=True).click()


def open_beside(page, file):
    """In a new tab, which comes to the front."""
    page.locator(".jp-DirListing-itemText").get_by_text(file, exact=True).dblclick()
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_have_text(file)


def switch_to(page, file):
    page.get_by_role("tab", name=file, exact=True).click()
