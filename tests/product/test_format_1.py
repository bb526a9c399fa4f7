"""Models that the first release saved still open, whole. Its own code exports them here."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tfshorttext
from tfshorttext.data.examples import Example, Examples
from tfshorttext.data.sample import load_sample
from tfshorttext.errors import UserError
from tfshorttext.tasks.slots.stored import added_words
from tfshorttext.workflows import runs
from tfshorttext.workflows.lexicons import extend_lexicons

COMMIT = "d578ffa"
TESTS = Path(__file__).parents[1]
NAMES = ["classification", "encoder", "similarity", "slots", "faq"]
SLOT_ROWS = Examples("slots", load_sample("slots").train.rows[::3])
QUICK = {"epochs": 1, "embedding_dim": 16, "features": "tokens,marks", "dilations": "1"}

pytestmark = pytest.mark.xdist_group("format 1")


@pytest.fixture(scope="module")
def old(tmp_path_factory, encoders):
    """The folder of models, and what the old code said of them."""
    folder = tmp_path_factory.mktemp("format 1")
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    command = ["git", "archive", "--output", folder / "old.zip", COMMIT, "tfshorttext"]
    if subprocess.run(command, cwd=TESTS.parent, capture_output=True).returncode:
        pytest.skip(f"this checkout's history lacks {COMMIT}: run `git fetch --unshallow`")
    shutil.unpack_archive(folder / "old.zip", folder / "code")
    done = subprocess.run(
        [sys.executable, TESTS / "train_format_1.py", folder, encoders["bert"]],
        env=os.environ | {"PYTHONPATH": str(folder / "code")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert all(Path(file).is_relative_to(folder / "code") for file in report["modules"])
    return folder, report


@pytest.fixture
def copy_of(old, tmp_path):
    return lambda name: shutil.copytree(old[0] / name, tmp_path / name)


def approximately(value):
    if isinstance(value, dict):
        return {key: approximately(own) for key, own in value.items()}
    if isinstance(value, list):
        return list(map(approximately, value))
    return pytest.approx(value, abs=1e-5) if isinstance(value, float) else value


def only_fields_of(expected, actual):
    """Later releases may add fields to an answer."""
    if isinstance(expected, dict):
        return {key: only_fields_of(own, actual[key]) for key, own in expected.items()}
    if isinstance(expected, list):
        return [only_fields_of(*pair) for pair in zip(expected, actual, strict=True)]
    return actual


@pytest.mark.parametrize("name", NAMES)
def test_it_gives_the_same_answers_and_its_keras_graph(old, name, monkeypatch):
    # The first release used KerasHub's layers, which the base install lacks.
    for module in {"keras_hub", *(own for own in sys.modules if own.startswith("keras_hub."))}:
        monkeypatch.setitem(sys.modules, module, None)
    texts, answers = old[1]["answers"][name]
    model = tfshorttext.load(old[0] / name)
    assert model.manifest["format"] == 1
    assert only_fields_of(answers, model.predict(texts)) == approximately(answers)
    network = model.keras_model()
    features = model.features(texts)
    if model.task == "classification":
        logits = network({key: features[key] for key in network.input})["logits"].numpy()
        best = [model.labels[index] for index in logits.argmax(axis=1)]
        assert best == [answer["top_labels"][0] for answer in answers]
    assert network.weights and all(np.isfinite(w.numpy()).all() for w in network.weights)


def test_lexicon_add_reaches_the_old_graph_and_keeps_its_format(old, copy_of):
    ((slot, earlier),), folder = old[1]["added"].items(), copy_of("slots")
    record = folder / "1/assets.extra/tfshorttext.json"
    manifest = json.loads(record.read_text("utf-8")) | {"libraries": {"tensorflow": "2.0"}}
    record.write_text(json.dumps(manifest))
    revised = tfshorttext.load(tfshorttext.add_words(folder / "1", slot, "Ｂ股寶 3"))
    assert (revised.manifest["format"], revised.manifest["libraries"]) == (1, {"tensorflow": "2.0"})
    marked = revised.features([*earlier, "b股宝 3", "别的词"])["added_marks"].any(axis=(1, 2))
    assert marked.tolist() == [True, True, False]


def test_an_old_slot_model_has_plain_values_and_refuses_other_entries(old, copy_of):
    (slot,), folder = old[1]["added"], copy_of("slots")
    answers = tfshorttext.load(folder).predict_rows(load_sample("slots").test.rows)
    found = {(s["canonical"] == s["value"], s["role"]) for row in answers for s in row["slots"]}
    assert found == {(True, "")}
    for entry, kind in ("帝都=北京", "synonym"), (r"JD\d{10}", "regex"):
        with pytest.raises(UserError, match=f"only plain words, and .* is a {kind}"):
            tfshorttext.add_words(folder, slot, ["厦门", entry])
    assert not (folder / "3").exists()


def test_a_retrain_keeps_words_added_before_it_and_during_it(old, copy_of, monkeypatch, caplog):
    ((slot, earlier),), folder = old[1]["added"].items(), copy_of("slots")
    dropped, fit_model = "bank" if slot != "bank" else "date", runs.fit_model

    def add_words_meanwhile(*arguments):
        extend_lexicons(folder, {slot: "魍魉宝", dropped: "饕餮行"})
        return fit_model(*arguments)

    monkeypatch.setattr(runs, "fit_model", add_words_meanwhile)
    caplog.set_level("INFO", "tfshorttext")
    rows = [row for row in SLOT_ROWS.rows if all(span.name != dropped for span in row.spans)]
    quick = QUICK | {"intent_model": old[0] / "classification"}
    model = tfshorttext.train("fast", SLOT_ROWS.with_rows(rows), out=folder, **quick)
    assert (model.path, model.manifest["format"]) == (folder / "4", 2)
    assert added_words(model.path) == {slot: [*earlier, "魍魉宝"]}
    assert model.features([*earlier, "魍魉宝"])["added_marks"].any(axis=(1, 2)).all()
    assert f"2 in {slot}" in caplog.text and f"Slots removed (1): {dropped}" in caplog.text
    assert f"(饕餮行). They are still in {folder / '3'}" in caplog.text


def test_faq_update(copy_of):
    folder = copy_of("faq")
    entries = [Example("火星上有网点吗", answer="还没有"), Example("利息怎么算", answer="按日计息")]
    model = tfshorttext.update_faq(Examples("faq", entries), folder, replace=True)
    assert (model.path, model.manifest["format"]) == (folder / "2", 1)
    assert model.predict("火星有没有网点")[0]["answer"] == "还没有"


def test_distill(old, tmp_path):
    teacher = tfshorttext.load(old[0] / "slots")
    quick = QUICK | {"intent_model": old[0] / "classification"}
    student, figures = tfshorttext.distill(
        teacher.path, SLOT_ROWS, out=tmp_path, copies=50, **quick
    )
    assert student.labels == teacher.labels and "slot_f1" in figures["teacher"]
    assert added_words(student.path) == old[1]["added"]
