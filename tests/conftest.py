import shutil
import sys

import pytest

from jointlab_grader.grading.confinement import obstacle

QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]

# These run notebooks, confined natively.
_RUN_NOTEBOOKS = ["classroom", "container", "course", "grading", "release", "review", "student"]
collect_ignore = _RUN_NOTEBOOKS if obstacle() else []


def pytest_terminal_summary(terminalreporter):
    if collect_ignore:
        terminalreporter.write_line(f"Left out, since {obstacle()}: {', '.join(collect_ignore)}")


def pytest_runtest_setup(item):
    if item.get_closest_marker("browser") and not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")
    if item.get_closest_marker("linux") and sys.platform != "linux":
        pytest.skip("needs Linux")


@pytest.fixture(scope="module")
def chromium():
    """For tests marked `browser`."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_BROWSER
        )
        yield browser
        browser.close()
