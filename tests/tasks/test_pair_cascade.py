"""Which pairs reach a cascade's encoders."""

from types import SimpleNamespace

import numpy as np
import pytest
import tensorflow as tf

from tfshorttext.tasks.similarity.cascade import Cascade
from tfshorttext.tasks.similarity.decision import Decision, Labelled
from tfshorttext.tasks.similarity.settings import SimilaritySettings
from tfshorttext.tasks.similarity.signals import first_stage
from tfshorttext.tasks.similarity.words import REWORDED, UNFAMILIAR


def pairs(rng, count, skills, **changes):
    """The columns of two stages, whose networks err apart and are better with more skill."""
    same, no = rng.random(count) < 0.5, np.zeros(count, bool)
    logits = np.float32(skills * (np.outer(same - 0.5, skills) + rng.normal(size=(count, 2))))
    shared = dict.fromkeys(("identical", "unjudged", "differs", "changed", "conflict", "vague"), no)
    shared |= {"readable": ~no, "clues": logits[:, :0], "overlap": np.float32(no)}
    shared |= {"general": np.float32(~no), "kind": np.full(count, REWORDED)}
    shared |= {name: np.full(count, value, shared[name].dtype) for name, value in changes.items()}
    quick = {f"quick_{name}": own for name, own in (shared | {"logits": logits[:, :1]}).items()}
    return Labelled(shared | {"logits": logits} | quick, same)


def fitted(rng, skills, **changes):
    dev, settings = pairs(rng, 1000, skills, **changes), SimilaritySettings()
    return Cascade(settings, dev, Decision(settings, dev, None, seed=0))


def sent_on(cascade, columns):
    """Whether each row reached the second stage, and the answers."""
    rows = np.arange(len(columns["kind"]))
    sent = np.zeros(len(rows), bool)

    def refined(quick, at, _):
        sent[at] = True
        return {name: own[at] for name, own in columns.items()}

    quick = tf.nest.map_structure(tf.constant, first_stage(columns))
    return sent, cascade.answer(SimpleNamespace(refined=refined), quick, rows, rows)


@pytest.mark.parametrize(("skills", "least", "most"), [((3, 2), 0, 0.4), ((0.2, 3), 0.9, 1)])
def test_new_pairs_score_about_as_with_both_stages(skills, least, most):
    rng = np.random.default_rng(0)
    cascade, test = fitted(rng, skills), pairs(rng, 20_000, skills)
    sent, answers = sent_on(cascade, test.columns)
    right = [np.mean(own["match"] == test.same) for own in (answers, cascade.full(test.columns))]
    assert right[0] > right[1] - 0.01 and least <= sent.mean() <= most
    np.testing.assert_allclose(answers["score"], cascade(test.columns)["score"], atol=1e-6)


@pytest.mark.parametrize(
    ("changes", "share"),
    [
        ({"kind": UNFAMILIAR}, 1),
        ({"readable": False}, 1),
        ({"vague": True}, 1),
        ({"changed": True, "differs": True}, 1),
        ({"conflict": True, "differs": True, "kind": UNFAMILIAR}, 0),
    ],
)
def test_the_words_decide_who_answers_a_pair_unlike_the_dev_rows(changes, share):
    rng = np.random.default_rng(0)
    cascade, test = fitted(rng, (3, 2)), pairs(rng, 200, (3, 2), **changes)
    sent, answers = sent_on(cascade, test.columns)
    assert sent.mean() == share
    np.testing.assert_array_equal(answers["match"], cascade.full(test.columns)["match"])


def test_a_refusal_is_checked_where_the_sentence_encoder_could_overrule_it():
    rng = np.random.default_rng(0)
    cascade, test = fitted(rng, (3, 2), general=0), pairs(rng, 200, (3, 2))
    test.columns["quick_general"] = 0 * test.columns["general"]
    assert sent_on(cascade, test.columns)[1]["match"].numpy().all()


@pytest.mark.parametrize(
    ("count", "skill", "heard"), [(4000, 0, False), (4000, 2, True), (20, 0, True)]
)
def test_a_model_has_no_say_once_enough_rows_show_it_useless(count, skill, heard):
    rng = np.random.default_rng(0)
    dev = pairs(rng, count, (2, 2))
    dev.columns["logits"][:, 0] = (dev.same - 0.5) * skill**2 + 2 * rng.normal(size=count)
    decision = Decision(SimilaritySettings(), dev, None, seed=0)
    assert (decision.calibration.slopes > 0).tolist() == [heard, True]
