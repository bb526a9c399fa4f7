"""Untrained SavedModels with the real signatures, whose answers can be worked out by eye."""

import shutil
import socket

import pytest
import tensorflow as tf

TEXTS = tf.TensorSpec([None], tf.string)


def length(text):
    return tf.strings.length(text, unit="UTF8_CHAR")


def classify(text, version="1"):
    """The label is the message itself, and the runner-up names the version."""
    share = 1 - 1 / tf.cast(length(text) + 2, tf.float32)
    return {
        "label": tf.identity(text),
        "confidence": share,
        "out_of_scope": length(text) < 2,
        "top_labels": tf.stack([text, tf.fill(tf.shape(text), f"v{version}")], axis=1),
        "top_scores": tf.stack([share, 1 - share], axis=1),
        "truncated": length(text) > 60,
    }


def tag(text):
    """Every digit is a slot."""
    characters = tf.strings.unicode_split(text, "UTF-8")
    digit = tf.strings.regex_full_match(characters, r"\d")
    values = tf.ragged.boolean_mask(characters, digit)
    starts = tf.ragged.boolean_mask(tf.ragged.range(length(text)), digit)
    return classify(text) | {
        "slot_count": values.row_lengths(),
        "slot_names": tf.strings.regex_replace(values, ".", "<digit>").to_tensor(),
        "slot_values": values.to_tensor(),
        "slot_starts": starts.to_tensor(),
        "slot_ends": (starts + 1).to_tensor(),
        "slot_confidences": tf.ones_like(starts, tf.float32).to_tensor(),
    }


def compare(text_a, text_b):
    same = text_a == text_b
    return {"score": tf.where(same, 0.9, 0.1), "match": same, "truncated": length(text_a) > 60}


def look_up(text):
    best = classify(text)
    return {
        "answer": "About " + text,
        "question": best["label"],
        "score": best["confidence"],
        "match": ~best["out_of_scope"],
        "top_questions": best["top_labels"],
        "top_answers": "About " + best["top_labels"],
        "top_scores": best["top_scores"],
        "truncated": best["truncated"],
    }


def save(version_dir, **functions):
    signatures = {
        name: tf.function(function, autograph=False).get_concrete_function(
            *[TEXTS] * (function.__code__.co_argcount - len(function.__defaults__ or ()))
        )
        for name, function in functions.items()
    }
    tf.saved_model.save(tf.Module(), str(version_dir), signatures)


@pytest.fixture(scope="session")
def toy_models(tmp_path_factory):
    """A folder of four models, one for each task. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("toy_models")
    save(
        folder / "intent/1",
        serving_default=classify,
        with_answer=lambda text, answer: classify(text + answer),
        labels=lambda text: {"labels": classify(text)["top_labels"]},
    )
    save(folder / "槽位 50%/1", serving_default=tag)
    save(folder / "pairs/1", serving_default=compare)
    save(folder / "faq/1", serving_default=look_up)
    save(folder / ".next", serving_default=lambda text: classify(text, version="2"))
    return folder


@pytest.fixture
def one_model(toy_models, tmp_path):
    return shutil.copytree(toy_models / "intent", tmp_path / "models" / "intent")


@pytest.fixture(scope="module")
def preview(start_preview, toy_models):
    with start_preview(toy_models) as url:
        yield url


@pytest.fixture
def free_port():
    def pick():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            return listener.getsockname()[1]

    return pick
