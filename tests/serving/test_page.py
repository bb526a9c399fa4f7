"""The preview page, in real Chromium."""

import json
import shutil
import subprocess

import pytest

webdriver = pytest.importorskip("selenium.webdriver")

from selenium.webdriver.support.ui import Select, WebDriverWait  # noqa: E402


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("chromium and chromedriver are not on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    # The sandbox cannot start as root in a container. Only loopback may be reached.
    for flag in ["--headless", "--no-sandbox", "--disable-dev-shm-usage"]:
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


class Page:
    def __init__(self, browser):
        self.browser = browser

    def texts(self, selector):
        script = "return Array.from(document.querySelectorAll(arguments[0]), n => n.textContent)"
        return self.browser.execute_script(script, selector)

    def wait(self, condition):
        WebDriverWait(self.browser, 60, poll_frequency=0.05).until(lambda _: condition())

    def choose(self, menu, option):
        self.wait(lambda: self.texts("textarea:enabled"))
        Select(self.browser.find_element("id", menu)).select_by_value(option)

    def ask(self, **inputs):
        for name, text in inputs.items():
            selector = f"textarea[name={name}]:enabled"
            self.wait(lambda selector=selector: self.texts(selector))
            self.browser.find_element("css selector", selector).send_keys(text)
        sent = json.dumps([inputs], ensure_ascii=False, separators=",:").replace("'", "'\\''")
        self.wait(lambda: sent in self.texts("#curl")[0])


@pytest.fixture
def page(browser, preview):
    browser.get(preview)
    yield Page(browser)
    assert browser.get_log("browser") == []
    fetched = browser.execute_script("return performance.getEntriesByType('resource')")
    assert all(entry["name"].startswith(preview) for entry in fetched)


def test_intent_probabilities(page):
    page.choose("model", "intent")
    page.ask(text="你好")
    assert page.texts(".bar") == ["你好75.0%", "v125.0%"]


def test_another_signature(page):
    page.choose("model", "intent")
    page.choose("signature", "with_answer")
    page.ask(text="问", answer="答")
    assert page.texts(".answer") == ["问答"]


def test_slots_are_marked_by_code_point_and_markup_stays_text(page):
    message = "𠮷😀<img src=x onerror=alert(7)>第3"
    page.choose("model", "槽位 50%")
    page.ask(text=message)
    assert page.texts(".marked") == [message]
    assert page.texts(".marked mark") == ["7", "3"]
    assert "<digit>: 7100.0%" in page.texts(".bar")
    assert page.texts("img, digit") == []


def test_pair_score(page):
    page.choose("model", "pairs")
    page.ask(text_a="怎么还款", text_b="怎么还款")
    assert page.texts(".answer, .bar") == ["Match", "score90.0%"]


def test_faq_answer_and_warning(page):
    page.ask(text="?")
    assert page.texts(".answer, .note") == ["About ?", "No stored question matches well."]


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not on PATH")
def test_the_curl_command_gets_the_same_response(page):
    page.choose("model", "槽位 50%")
    page.ask(text='it\'s $(echo 1) `echo 2` \\ "好"')
    reply = subprocess.run(page.texts("#curl")[0], shell=True, capture_output=True, check=True)
    assert json.loads(reply.stdout) == json.loads(page.texts("#response")[0])
