"""Every key of every model either takes effect or is refused by name.

A model's own keys must change its graph. The other parts are shared, so each of their keys is
tried once for a task, on the first model that accepts it: it must change what the trainer is given,
or else the answers. The trainer's keys must change the weights that it fits.
"""

import json
import re
from dataclasses import fields, replace
from functools import cache
from typing import get_args, get_origin

import keras
import numpy as np
import pytest
import tensorflow as tf

import tfshorttext
from model_sizes import sizes_for
from tfshorttext import UserError
from tfshorttext.data.examples import Example, Span, Splits
from tfshorttext.data.sample import load_sample
from tfshorttext.encoders.marks import mark_pretrained
from tfshorttext.export.saving import traced
from tfshorttext.models.encoder import Encoder, EncoderSettings
from tfshorttext.models.parts import ClassifierSizes, ids_input
from tfshorttext.models.registry import MODELS, find_model
from tfshorttext.tasks.planning import plan_job
from tfshorttext.tasks.registry import TASKS
from tfshorttext.tasks.settings import resolve
from tfshorttext.training.inference import infer
from tfshorttext.training.objective import Objective
from tfshorttext.training.settings import TrainSettings
from tfshorttext.training.table import Sequences, Table
from tfshorttext.training.trainer import Fitted, Trainer

# Values for the keys that cannot simply be halved or flipped.
OTHER_VALUES = {
    "features": "tokens,spellings",
    "dilations": "1,3",
    "max_length": 4,
    "max_vocabulary": 5,
    "max_weights": 1,
    "min_count": 3,
    "ngrams": 20,
    "augment": "2x",
    "grow_to": 200,
    "ngram_vectors": 4,
    "vectors": "word2vec",
    "svm_share": 0.4,
    "threshold": 0.999,
    "false_alarms": 0.6,
}
# What else a key needs before it can act.
WITH = {
    "user_dictionary": {"unit": "word"},
    "thesaurus": {"augment": "2x"},
    "svm_share": {"fusion": "both"},
    "vary_pairs": {"epochs": 2},
}
# Keys that a test of their own sees take effect.
TESTED_ELSEWHERE = {
    "cascade": "test_cascade.py",
    "encoder": "test_encoders.py",
    "encoder_export": "test_int8.py",
    "method": "test_few_rows.py",
    "level_confidence": "test_several_labels.py",
    "partner": "test_pairs.py",
    "intent_classifier": "test_slot_models.py",
    "intent_model": "test_slot_models.py",
    "similarity_model": "test_faq.py",
}
READ_BY_TASKS = ("simplify", "min_count", "max_vocabulary")
ODD_TEXTS = ["ＡＴＭ轉賬 Ab，的", "我要还宽", *(f"信用卡还款{n}次" for n in range(25))]


def other_value(field, value):
    if field.name in OTHER_VALUES and OTHER_VALUES[field.name] != value:
        return OTHER_VALUES[field.name]
    if get_origin(field.type):
        return next(choice for choice in get_args(field.type) if choice != value)
    if field.type is bool or field.type is str:
        return not value if field.type is bool else ""
    return field.type(value / 2) if value else 1 if field.type is int else 0.3


def accepted(settings, part):
    return [f for f in fields(part) if f.name in settings.flat() and f.name not in TESTED_ELSEWHERE]


def graph_of(network):
    """Its configuration, without the numbers that Keras adds to names."""
    return re.sub(r'_\d+"|"shared_object_id": \d+', '"', network.to_json())


class PlainEncoder:
    def __call__(self, ids, separator=None, pooling=None):
        vectors = keras.layers.Embedding(9, 8, mask_zero=True)(ids)
        return keras.layers.Identity(name=pooling)(vectors[:, 0]) if pooling else vectors


@cache
def built(file, task, model, has_encoder):
    spec = next(spec for spec in MODELS if (spec.file, spec.task) == (file, task))
    sizes = sizes_for(spec, PlainEncoder() if has_encoder else None)
    if isinstance(sizes, ClassifierSizes):
        sizes = replace(sizes, labels=40)
    return graph_of(spec.module.build(model, sizes))


@pytest.mark.parametrize("spec", MODELS, ids=lambda spec: f"{spec.task}-{spec.name}")
def test_a_models_own_keys_change_its_graph_and_unused_keys_are_refused(spec):
    settings = resolve(spec, "default", {})

    def graph(own):
        return built(spec.file, spec.task, own.model, bool(own.encoder.encoder))

    for field in accepted(settings, settings.model):
        if field.name not in ("ngrams", "svm_weight"):
            value = other_value(field, getattr(settings.model, field.name))
            if field.name in ("cnn", "rnn") and value == "none":
                continue
            changed = resolve(spec, "default", {field.name: value})
            assert graph(changed) != graph(settings), field.name
    for part in settings.parts:
        for field in fields(part):
            if field.name not in settings.flat():
                value = other_value(field, getattr(part, field.name))
                value = "x" if value == "" == getattr(part, field.name) else value
                value = "x=y" if field.name == "lexicons" else value
                with pytest.raises(UserError, match=field.name):
                    resolve(spec, "default", {field.name: value})
    assert all(settings.meanings().values())


class Changed(Exception):
    pass


class Watcher:
    """Stands in for `Trainer.fit`, and stops a run once it differs from the `expected` one."""

    def __init__(self, expected=None):
        self.expected, self.seen = expected, []

    def note(self, *values):
        self.seen.append(
            json.dumps(values, default=lambda v: hash(np.asarray(v, float).round(4).tobytes()))
        )
        if self.expected is not None and self.seen != self.expected[: len(self.seen)]:
            raise Changed

    def fit(self, trainer, network, train, dev, objective, stage):
        columns = [c.values if isinstance(c, Sequences) else c for c in train.columns.values()]
        self.note(graph_of(network), columns, [np.sum(w) for w in network.get_weights()])
        tf.random.set_seed(0)
        batch = objective.perturb(train.take(tf.range(8)))
        outputs = network({name: batch[name] for name in network.input})
        self.note(list(batch.values()), objective.loss(outputs, batch))
        network = trainer.unfitted(network)
        return Fitted(network, infer(network, dev) if dev else {})


@cache
def few_rows(task):
    rows = load_sample(task).train.rows
    first = rows[0]
    odd = [replace(first, text=text, spans=()) for text in ODD_TEXTS]
    if task == "slots":
        odd.append(Example("转给张三", first.label, spans=(Span("payee", 2, 4),)))
    kept = rows[:: len(rows) // 60] if task != "faq" else rows[:60]
    train = load_sample(task).train.with_rows(
        [*(replace(r, answer=r.answer or "见说明") for r in kept), *odd]
    )
    return Splits(train, train.with_rows(rows[1 :: len(rows) // 40]))


def watch(spec, overrides, folder, monkeypatch, expected=None):
    watcher = Watcher(expected)
    monkeypatch.setattr(Trainer, "fit", lambda *arguments: watcher.fit(*arguments))
    splits, task = few_rows(spec.task), TASKS[spec.task]
    pipeline = task.fit(plan_job(resolve(spec, "default", overrides), splits, folder))
    texts = task.columns(splits.dev.rows + splits.train.rows).values()
    answers = traced(pipeline.signatures["serving_default"])(*map(tf.constant, texts))
    watcher.note(
        [values for values in answers.values() if values.dtype != tf.string], pipeline.threshold
    )
    return watcher.seen


# The lightest model of each task, made lighter.
LIGHT = {
    "classification": {"method": "network"},
    "similarity": {
        "grow_to": 0,
        "vectors": "",
        "epochs": 1,
        "word_evidence": False,
    },
    "slots": {"epochs": 1, "features": "tokens,marks", "dilations": "1"},
    "faq": {},
}


@pytest.mark.parametrize("task", LIGHT)
def test_the_keys_of_a_task_and_of_its_tokens_change_the_run(task, tmp_path, monkeypatch):
    spec, usual = find_model("fast", task), {}
    (tmp_path / "words.txt").write_text("卡还\n款次\n", "utf-8")
    (tmp_path / "same.txt").write_text("信用卡 贷记卡\n还款 偿还\n怎么 怎样\n", "utf-8")
    files = {
        "user_dictionary": tmp_path / "words.txt",
        "thesaurus": tmp_path / "same.txt",
        "lexicons": f"payee={tmp_path / 'words.txt'}",
    }
    light = resolve(spec, "default", LIGHT[task])
    own = [f for f in fields(light.model) if f.name in ("ngrams", "svm_weight")]
    # Every task hands its text settings whole to one preprocessor, so only one tries them all.
    text = [f for f in fields(light.text) if task == "classification" or f.name in READ_BY_TASKS]
    monkeypatch.setattr("tfshorttext.tasks.slots.fitting.intent_classifier", lambda job: None)
    for field in [*own, *fields(light.task), *text]:
        context = WITH.get(field.name, {})
        if task == "slots" and field.name == "vectors":
            context = {"features": "tokens,words"}
        base = LIGHT[task] | context
        values = resolve(spec, "default", base).flat()
        if field.name in TESTED_ELSEWHERE or field.name not in values:
            continue
        if repr(base) not in usual:
            usual[repr(base)] = watch(spec, base, tmp_path, monkeypatch)
        value = files.get(field.name) or other_value(field, values[field.name])
        try:
            watch(spec, base | {field.name: value}, tmp_path, monkeypatch, usual[repr(base)])
        except Changed:
            continue
        pytest.fail(f"{field.name}={value} changed nothing.")
    # Otherwise any key would seem to have an effect.
    watch(spec, LIGHT[task], tmp_path, monkeypatch, usual[repr(LIGHT[task])])


@pytest.mark.parametrize(
    "field",
    [f for f in fields(EncoderSettings) if f.name not in TESTED_ELSEWHERE],
    ids=lambda field: field.name,
)
def test_an_encoders_keys_change_its_graph(field, encoders):
    def graph(**changes):
        ids = ids_input()
        encoder = Encoder(EncoderSettings(str(encoders["bert"]), **changes))
        return graph_of(keras.Model(ids, encoder(ids)))

    value = 0.5 if field.name == "frozen_share" else other_value(field, field.default)
    assert graph(**{field.name: value}) != graph()


def test_the_trainers_keys_change_the_weights(tmp_path):
    rng = np.random.default_rng(0)
    table = Table({"x": tf.constant(rng.normal(size=(32, 3)), tf.float32)})
    objective = Objective(
        loss=lambda outputs, batch: tf.reduce_sum((tf.cast(outputs["y"], tf.float32) - 9) ** 2, 1),
        score=lambda outputs: -float(outputs["y"].mean()),
    )

    def make():
        x, lower = keras.Input((3,), name="x"), keras.layers.Dense(3)
        mark_pretrained(lower)
        return keras.Model({"x": x}, {"y": keras.layers.Dense(2)(lower(x))})

    def fitted(name, **changes):
        (tmp_path / name).mkdir()
        trainer = Trainer(replace(usual, **changes), tmp_path / name)
        network = trainer.fit(trainer.build(make), table, table, objective, "fit").network
        return len(trainer.history), [w.tolist() for w in network.get_weights()]

    usual = TrainSettings(epochs=4, batch_size=4, learning_rate=0.02)
    special = {"min_steps": 60, "precision": "mixed_bfloat16", "average_epochs": 1.0}
    unchanged = fitted("usual")
    assert fitted("again") == unchanged
    for field in fields(TrainSettings):
        value = special.get(field.name) or other_value(field, getattr(usual, field.name))
        assert fitted(field.name, **{field.name: value}) != unchanged, field.name


@pytest.mark.parametrize(
    ("model", "task", "key", "value"),
    [
        ("accurate", "classification", "unit", "word"),
        ("accurate", "classification", "drop_stop_words", True),
        ("accurate", "classification", "vectors", "missing.txt"),
        ("attention-multi-feature", "slots", "encoder", "some/encoder"),
        ("fast", "classification", "freeze_encoder", True),
        ("fast", "similarity", "encoder_layers", 2),
    ],
)
def test_an_unused_key_is_refused_before_training(model, task, key, value, tmp_path):
    with pytest.raises(UserError, match=f"no use for {key}"):
        tfshorttext.train(model, load_sample(task).train, out=tmp_path, **{key: value})


def test_a_helper_follows_the_named_settings_and_is_recorded(tmp_path, monkeypatch):
    monkeypatch.setattr(Trainer, "fit", lambda *arguments: Watcher().fit(*arguments))
    named = LIGHT["slots"] | {"epochs": 2, "precision": "float32", "simplify": False, "seed": 7}
    job = plan_job(
        resolve(find_model("fast", "slots"), "default", named), few_rows("slots"), tmp_path
    )
    TASKS["slots"].fit(job)
    recorded = job.helpers["intent_classifier"]["settings"]
    assert recorded["min_steps"] == 0
    assert all(recorded[key] == named[key] for key in ("epochs", "precision", "simplify", "seed"))


def test_the_models_command_explains_each_key(capsys):
    from tfshorttext.cli.models import _show_settings

    _show_settings("bigru-att", as_json=False)
    listed = capsys.readouterr().out
    assert "The kind of recurrent layer." in listed and "top_k" not in listed
