"""Real Chromium, for the tests of pages."""

import shutil
from contextlib import contextmanager

import pytest

# The sandbox cannot start as root in a container. Only loopback may be reached.
FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def open_browser():
    webdriver = pytest.importorskip("selenium.webdriver")
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("chromium and chromedriver are not on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in FLAGS:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


def wait_for(condition):
    from selenium.webdriver.support.ui import WebDriverWait

    return WebDriverWait(None, 60, poll_frequency=0.05).until(lambda _: condition())
