"""The preview page, in real Chromium."""

import json
import shutil
import subprocess
import sys

import pytest

from chromium import open_browser, wait_for

pytest.importorskip("fastapi")
ui = pytest.importorskip("selenium.webdriver.support.ui")

from selenium.webdriver import Keys  # noqa: E402

from scripted_server import ScriptedServer  # noqa: E402


@pytest.fixture(scope="module")
def browser():
    with open_browser() as browser:
        yield browser


class Page:
    def __init__(self, browser):
        self.browser = browser

    def texts(self, selector):
        script = "return Array.from(document.querySelectorAll(arguments[0]), n => n.textContent)"
        return self.browser.execute_script(script, selector)

    def find(self, selector):
        return wait_for(lambda: self.browser.find_element("css selector", selector))

    def choose(self, menu, option):
        wait_for(lambda: option in self.texts(f"{menu} option"))
        ui.Select(self.find(menu)).select_by_value(option)

    def ask(self, **inputs):
        for name, text in inputs.items():
            self.find(f"textarea[name={name}]").send_keys(text)
        self.wait_for_answer(**inputs)

    def wait_for_answer(self, **inputs):
        sent = json.dumps([inputs], ensure_ascii=False, separators=",:").replace("'", "'\\''")
        wait_for(lambda: sent in "".join(self.texts("#output:not(.stale) #curl")))

    def wait_for_error(self, words):
        wait_for(lambda: words in self.find("#error").text)


@pytest.fixture
def page(browser, preview):
    browser.get(preview)
    yield Page(browser)
    assert browser.get_log("browser") == []
    fetched = browser.execute_script("return performance.getEntriesByType('resource')")
    assert all(entry["name"].startswith(preview) for entry in fetched)


@pytest.fixture
def server():
    server = ScriptedServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def scripted(browser, server):
    browser.get(f"http://127.0.0.1:{server.port}")
    yield Page(browser)
    browser.get("about:blank")
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []


def test_intent_probabilities(page):
    page.choose("#model", "intent")
    page.ask(text="你好")
    assert page.texts(".bar") == ["你好75.0%", "v125.0%"]


def test_another_signature(page):
    page.choose("#model", "intent")
    page.choose("#signature", "with_answer")
    page.ask(text="问", answer="答")
    assert page.texts(".answer") == ["问答"]


def test_slots_are_marked_by_code_point_and_markup_stays_text(page):
    message = "𠮷😀<img src=x onerror=alert(7)>第3"
    page.choose("#model", "槽位 50%")
    page.ask(text=message)
    assert page.texts(".marked") == [message]
    assert page.texts(".marked mark") == ["7", "3"]
    assert "<digit>: 7100.0%" in page.texts(".bar")
    assert page.texts("img, digit") == []


def test_several_labels_and_levels(page):
    def drawn(**row):
        script = """const [row, done] = arguments;
            import(new URL("render.js", document.querySelector("script[src]").src))
                .then(({render}) => done(render(row, {inputs: {}}).map(n => n.textContent)))"""
        return page.browser.execute_async_script(script, row)

    top = {"top_labels": ["售后", "售后##退款", "物流"], "top_scores": [0.9, 0.8, 0.1]}
    several = drawn(labels=["售后##退款", ""], scores=[0.8, 0], **top)
    assert several[1:3] == ["售后##退款", "售后##退款80.0%"] and several[-1] == "物流10.0%"
    assert drawn(labels=[""], scores=[0], **top)[1] == "This message fits no label."
    path = {"level_labels": ["售后", "售后##退款", ""], "level_confidences": [0.9, 0.4, 0]}
    assert drawn(label="售后", **top, **path)[-3:-1] == ["售后90.0%", "售后##退款40.0%"]


def test_pair_score(page):
    page.choose("#model", "pairs")
    page.ask(text_a="怎么还款", text_b="怎么还款")
    assert page.texts(".answer, .bar") == ["Match", "score90.0%"]


def test_a_rejected_answer_or_label_is_only_a_candidate(page):
    page.ask(text="?")
    assert page.texts(".answer") == ["No stored answer fits this message."]
    assert "About" not in page.find("#result").text
    assert page.texts(".rejected .bar") == ["?66.7%", "v133.3%"]
    assert "threshold" not in page.find("#result").text and not page.texts(".ticked")
    page.choose("#model", "intent")
    page.wait_for_answer(text="?")
    assert page.texts(".answer") == ["This message fits no label."]
    assert page.texts(".rejected .bar") == ["?66.7%", "v133.3%"]


def test_the_threshold_stands_beside_the_score_and_text_outlives_a_model(scripted):
    scripted.ask(text="还款")
    assert scripted.texts(".note") == ["The score, 20.0%, is below the threshold of 25.0%."]
    scripted.choose("#model", "pairs")
    scripted.find("[name=text_b]").send_keys("还钱")
    scripted.wait_for_answer(text_a="还款", text_b="还钱")
    assert scripted.texts(".note") == ["The score, 90.0%, reaches the threshold of 62.0%."]
    scripted.choose("#model", "faq")
    scripted.wait_for_answer(text="还款")
    scripted.choose("#model", "pairs")
    scripted.wait_for_answer(text_a="还款", text_b="还钱")


def test_the_valid_intents_are_offered_and_slots_show_roles_and_canonical_values(scripted):
    scripted.choose("#model", "slots")
    scripted.ask(text="沪明天")
    assert scripted.texts(".bar > :first-child") == ["city (to): 沪 → 上海", "date: 明天"]
    scripted.choose("#signature", "with_intent")
    scripted.choose("[name=intent]", "退票")
    scripted.wait_for_answer(text="沪明天", intent="退票")
    assert scripted.texts("[name=intent] option") == ["Choose one", "<b>订票", "退票"]


def test_it_recovers_from_a_stop_during_which_the_model_was_changed(scripted, server):
    scripted.ask(text="沪")
    server.stop()
    scripted.choose("#model", "slots")
    scripted.wait_for_error("cannot be reached")
    assert not scripted.find("#result").is_displayed()
    scripted.find("textarea").send_keys("明天")
    server.start()
    scripted.wait_for_answer(text="沪明天")
    assert scripted.texts("mark") == ["沪", "明天"] and scripted.texts("#error") == [""]


def test_an_old_result_is_marked_while_the_server_hangs(scripted, server):
    scripted.ask(text="怎么还")
    assert not scripted.find("#stale").is_displayed()
    server.answering.clear()
    scripted.find("textarea").send_keys("款")
    scripted.wait_for_error("Waiting for the server")
    wait_for(scripted.find("#stale").is_displayed)
    server.answering.set()
    scripted.wait_for_answer(text="怎么还款")
    assert scripted.texts(".answer, #error") == ["", "About 怎么还款"]
    assert not scripted.find("#stale").is_displayed()


def test_a_refusal_gives_its_reason_and_no_model_stands_in_for_a_lost_one(scripted, server):
    scripted.choose("#model", "slots")
    scripted.find("textarea").send_keys("refused")
    scripted.wait_for_error("Not this one.")
    lost = server.models.pop("slots")
    scripted.find("textarea").send_keys("!")
    scripted.wait_for_error("does not have this model")
    server.models["slots"] = lost
    scripted.wait_for_answer(text="refused!")
    assert scripted.texts("mark") == ["r", "efused!"]


@pytest.mark.parametrize("setup", ["", "delete Navigator.prototype.clipboard"])
def test_the_button_copies_the_command_with_or_without_the_clipboard_api(scripted, setup):
    scripted.ask(text=f"{len(setup)}元")
    scripted.browser.execute_script(setup)
    scripted.find("#copy").click()
    wait_for(lambda: scripted.texts("#copy") == ["Copied"])
    command, box = scripted.texts("#curl")[0], scripted.find("textarea")
    box.clear()
    box.send_keys(Keys.COMMAND if sys.platform == "darwin" else Keys.CONTROL, "v")
    assert box.get_property("value") == command


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not on PATH")
def test_the_curl_command_gets_the_same_response(page):
    page.choose("#model", "槽位 50%")
    page.ask(text='it\'s $(echo 1) `echo 2` \\ "好"')
    reply = subprocess.run(page.texts("#curl")[0], shell=True, capture_output=True, check=True)
    assert json.loads(reply.stdout) == json.loads(page.texts("#response")[0])
