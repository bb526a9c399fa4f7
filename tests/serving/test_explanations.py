"""One explanation, whether the model is local, served, or behind the page."""

import shutil

import pytest

import tfshorttext
from chromium import open_browser, wait_for
from tfshorttext.data.examples import Example, Examples
from tfshorttext.workflows.known_rows import keep_examples

pytest.importorskip("fastapi")

from tfshorttext.workflows.page_explanations import PageExplanations  # noqa: E402

TEXT = "😀 lost <i>card</i>"


@pytest.fixture(scope="module")
def served(start_preview, toy_models, tmp_path_factory):
    version = shutil.copytree(toy_models / "intent", tmp_path_factory.mktemp("m") / "intent") / "1"
    (version / "assets.extra").mkdir()
    keep_examples(version, Examples("classification", [Example("<b>lost</b> card", "card")]))
    with start_preview(version.parent.parent, PageExplanations()) as url:
        yield url


@pytest.fixture(scope="module")
def words(served):
    (row,) = tfshorttext.explain(f"{served}/v1/models/intent", TEXT)
    return row["explanation"]["words"]


def test_a_served_model_is_explained_by_its_predictions(words):
    # The toy model's runner-up has 1 / (length + 2), so a longer word leaves a higher score.
    scores = {word["word"]: word["score_without"] for word in words}
    assert scores["lost"] == pytest.approx(1 / (len(TEXT) - len("lost") + 2))


def test_the_page_shows_the_same_words_and_examples_as_text(served, words):
    with open_browser() as browser:
        browser.get(served)
        box = wait_for(lambda: browser.find_element("css selector", "textarea"))
        type_in = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(%s)"
        browser.execute_script(type_in % "new Event('input', {bubbles: true})", box, TEXT)
        assert wait_for(lambda: browser.find_element("css selector", ".shaded")).text == TEXT
        shaded = {span.text for span in browser.find_elements("css selector", ".shaded span")}
        assert shaded == {word["word"] for word in words}
        assert browser.find_element("css selector", ".nearest").text == "<b>lost</b> card card"
        assert browser.get_log("browser") == []
