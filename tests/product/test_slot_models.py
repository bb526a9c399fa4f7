import shutil

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tfshorttext
from tfshorttext.data.sample import load_sample
from tfshorttext.errors import UserError
from tfshorttext.layers import CRF

SAMPLE = load_sample("slots")
ROW = next(row for row in SAMPLE.train.rows if [span.name for span in row.spans] == ["product"])
VALUES = sorted({row.text[s.start : s.end] for row in SAMPLE.train.rows for s in row.spans})
NOISE = [
    " ",
    "  ",
    "\u3000",
    "㈱",
    "Ⅲ期",
    "😀",
    "Ｂ股",
    "*ST",
    "tesla model 3",
    "帮我查",
    "é",
    "\u200b",
]


@pytest.fixture(params=["slots", "encoder slots"])
def tagger(request, trained):
    return trained(request.param)


def test_it_learns_and_uses_the_given_intent_model(tagger, trained):
    texts = [row.text for row in SAMPLE.test.rows[:20]]
    labels = ([row["label"] for row in model.predict(texts)] for model in (tagger, trained("fast")))
    assert next(labels) == next(labels)
    assert tagger.metrics["slot_f1"] > 0.6
    assert "slot_f1_gold_intent" in tagger.metrics


def test_offsets_index_the_callers_text(tagger):
    found = []

    @settings(max_examples=60, deadline=None, derandomize=True)
    @given(st.lists(st.sampled_from(VALUES) | st.sampled_from(NOISE) | st.text(max_size=3)))
    def check(parts):
        text = "".join(parts)
        end = 0
        for slot in tagger.predict(text)[0]["slots"]:
            assert text[slot["start"] : slot["end"]] == slot["value"] == slot["value"].strip() != ""
            assert slot["start"] >= end and 0 <= slot["confidence"] <= 1.0001
            end = slot["end"]
            found.append(slot)

    check()
    assert len(found) > 20


def test_added_words_are_found_without_training(tagger, tmp_path):
    (span,), words = ROW.spans, ["魑魅通", "*ST海润", "Ｂ股宝", "new york"]
    shutil.copytree(tagger.path, tmp_path / "1")
    assert tfshorttext.add_words(tmp_path, span.name, words) == tmp_path / "2"
    texts = [ROW.text[: span.start] + word + ROW.text[span.end :] for word in words]
    before, after = (
        [
            [(s["name"], s["value"], s["start"]) for s in row["slots"]]
            for row in model.predict(texts)
        ]
        for model in (tagger, tfshorttext.load(tmp_path))
    )
    assert before != after == [[(span.name, word, span.start)] for word in words]


def test_an_unknown_intent_is_refused_and_the_graph_uses_its_own(trained):
    model, texts = trained("slots"), [row.text for row in SAMPLE.test.rows[:12]]
    with pytest.raises(UserError, match="no intent 'nonsense'"):
        model.predict(texts[0], intent="nonsense")
    own = [row["label"] for row in model.predict(texts)]
    other = [model.labels[model.labels.index(label) - 1] for label in own]

    def confidences(intents):
        outputs = model.runner.run({"text": texts, "intent": intents}, "with_intent")
        return outputs["slot_confidences"][:, 0].tolist()

    mixed = confidences(["nonsense", ""] * 3 + other[6:])
    assert mixed == confidences(own[:6] + other[6:]) != confidences(own)


def test_the_keras_graph_reopens_with_its_weights(tagger):
    texts = [row.text for row in SAMPLE.test.rows[:20]]
    network, features = tagger.keras_model(), tagger.features(texts)
    tags = CRF.decode(network({name: features[name] for name in network.input})["crf"]).numpy()
    begins = (tags > 0) & (tags <= len({s.name for row in SAMPLE.train.rows for s in row.spans}))
    assert begins.sum(axis=1).tolist() == [len(row["slots"]) for row in tagger.predict(texts)]


def test_lexicon_command(trained, cli, tmp_path):
    shutil.copytree(trained("slots").path, tmp_path / "1")
    name, words = ROW.spans[0].name, tmp_path / "words.txt"
    words.write_text("".join(f"产品{number}号\n" for number in range(100_000)), "gbk")
    from_file = ["lexicon", "add", tmp_path, name, "--file", words]
    assert "encoding is unclear" in cli(*from_file)[2]
    assert cli(*from_file, "--encoding", "gbk")[1][0]["added"] == 100_000
    assert cli("lexicon", "add", tmp_path, name, "产品7号", "新词")[1][0]["added"] == 1
    code, _, errors = cli("lexicon", "add", tmp_path, f"{name}x", "词")
    assert code == 2 and f"Did you mean {name}" in errors


def test_plain_ner_with_values_inside_words_repeated_and_side_by_side(tmp_path):
    def row(*parts):
        text, spans = "", []
        for part in parts:
            value, name = part if isinstance(part, tuple) else (part, None)
            spans += [[len(text), len(text) + len(value), name]] * bool(name)
            text += value
        return {"text": text, "label": spans}

    cities = [(name, "city") for name in ("北京", "上海", "广州", "深圳", "new york", "york")]
    rows = [row("从", a, "到", b, "的票") for a in cities for b in cities]
    rows += [row("查", a, b, "的天气") for a in cities[:4] for b in cities[:4]]
    rows += [
        row(verb, (who, "gender"), item)
        for verb in ("我想看", "有没有", "买")
        for who in "男女"
        for item in ("装", "鞋", "裤")
    ]
    model = tfshorttext.train("fast", pd.DataFrame(rows), out=tmp_path, min_steps=150)

    def slots(text):
        (answer,) = model.predict(text)
        assert "label" not in answer
        return [(slot["value"], slot["start"]) for slot in answer["slots"]]

    assert slots("我想看女装") == [("女", 3)]
    assert slots("从北京到北京的票") == [("北京", 1), ("北京", 4)]
    assert slots("查北京上海的天气") == [("北京", 1), ("上海", 3)]
    assert slots("\u3000从  New  York到上海的票") == [("New  York", 4), ("上海", 14)]
    assert not {"york", "York"} & {value for value, _ in slots("从yorkshire到上海的票")}
