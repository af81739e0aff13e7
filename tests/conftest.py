import shutil

import pytest

QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


def pytest_runtest_setup(item):
    if item.get_closest_marker("browser") and not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")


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
