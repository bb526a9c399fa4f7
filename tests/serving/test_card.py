import json
import shlex

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tfshorttext.export.card import model_card

MANIFEST = {
    "task": "classification",
    "model": "fast",
    "recipe": None,
    "settings": {"learning_rate": 0.00002, "kernels": [2, 3]},
    "labels": ["查话费", "out_of_scope"],
    "data": {"train": {"source": "train.csv", "rows": 120}},
    "metrics": {"dev": {"accuracy": 0.91234567}, "test": {"accuracy": 0.9, "macro_f1": 0.8}},
    "signatures": {"serving_default": {"inputs": ["text"], "outputs": ["label", "top_scores"]}},
}
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def test_card_states_data_metrics_signatures_and_settings():
    lines = model_card(MANIFEST, "intent", {"text": ["你好"]}).splitlines()
    assert {
        "| train | train.csv | 120 |",
        "| accuracy | 0.9123 | 0.9000 |",
        "| macro_f1 |  | 0.8000 |",
        "| serving_default | text | label, top_scores |",
        "| learning_rate | 2e-05 |",
        "查话费, out_of_scope",
    } <= set(lines)
    assert "## Libraries" not in lines


@settings(derandomize=True, max_examples=50)
@given(st.text(st.sampled_from("'\"`$()\\\n 你a;"), max_size=20))
def test_the_request_survives_markdown_and_the_shell(text):
    card = model_card(MANIFEST, "客服 意图", {"text": [text.encode(), b"unused"]})
    (block,) = (token.content for token in MARKDOWN.parse(card) if token.type == "fence")
    program, url, _, body = shlex.split(block)
    assert program == "curl"
    assert url.endswith("/v1/models/%E5%AE%A2%E6%9C%8D%20%E6%84%8F%E5%9B%BE:predict")
    assert json.loads(body) == {"instances": [{"text": text}]}


def test_markup_in_labels_and_file_names_stays_text():
    hostile = "<img src=x> [a](b) *c* _d_ `e` f|g ~~h~~ &amp;"
    manifest = MANIFEST | {"labels": [hostile], "data": {"dev": {"source": hostile, "rows": 1}}}
    tokens = MARKDOWN.parse(model_card(manifest, hostile, {"text": ["hi"]}))
    runs = [[child.content for child in token.children or []] for token in tokens]
    assert runs.count([hostile]) == 3
