"""Which messages reach a cascade's encoder, and how the two stages' answers are joined."""

import numpy as np
import pytest
import tensorflow as tf
from scipy.special import expit, logit, softmax
from sklearn.metrics import f1_score

from tfshorttext.tasks.cascading import Routing
from tfshorttext.tasks.classification.cascade import Cascade
from tfshorttext.tasks.classification.confidence import Verdict
from tfshorttext.tasks.classification.routing import choose_routing
from tfshorttext.tasks.multilabel import cascade as several
from tfshorttext.tasks.multilabel.judge import Scored

ROWS, IN_SCOPE = 2000, np.ones(4, bool)


def stage(rng, gold, skill, flags=None):
    """Calibrated verdicts, which are better with more `skill`."""
    scores = softmax(skill * (skill * np.eye(4)[gold] + rng.normal(size=(ROWS, 4))), axis=1)
    return Verdict(scores, scores.argmax(axis=1), np.zeros(ROWS, bool) if flags is None else flags)


def outcome(routing, quick, slow):
    sent = quick.out_of_scope | (quick.scores.max(axis=1) < routing.sure)
    return np.where(sent, routing.blend(quick.scores, slow.scores).argmax(axis=1), quick.best), sent


@pytest.mark.parametrize("skills", [(3.5, 4.5), (1, 3), (3, 1), (3, 0.01)])
def test_new_rows_score_as_well_as_with_the_better_stage(skills):
    rng, losses = np.random.default_rng(0), []
    for _ in range(10):
        gold = rng.integers(4, size=ROWS)
        held, new = ([stage(rng, gold, skill) for skill in skills] for _ in range(2))
        routing = choose_routing(*held, gold, np.zeros(ROWS, bool), IN_SCOPE)
        best, sent = outcome(routing, *new)
        losses.append(max(np.mean(own.best == gold) for own in new) - np.mean(best == gold))
        assert sent.mean() == pytest.approx(routing.share, abs=0.05)
        assert sent.mean() < 0.6 or skills != (3.5, 4.5)
    assert np.mean(losses) < 0.005


def test_what_the_encoder_rejects_reaches_it():
    rng = np.random.default_rng(0)
    gold, outside = rng.integers(4, size=ROWS), np.arange(ROWS) < 200
    quick, slow = stage(rng, gold, 3), stage(rng, gold, 3.5, outside)
    routing = choose_routing(quick, slow, gold, outside, IN_SCOPE)
    assert outcome(routing, quick, slow)[1][outside].mean() >= 0.99


def test_only_doubtful_flagged_and_hard_rows_are_read_twice():
    def first(text):
        scores = tf.constant([[0.95, 0.05], [0.6, 0.4], [0.95, 0.05], [0.95, 0.05]])
        flags = tf.constant([False, False, True, False])
        return Verdict(scores, tf.zeros(4, tf.int32), flags), tf.zeros(4, bool)

    def second(text):
        read.extend(text.numpy())
        scores = tf.tile([[0.1, 0.9]], [len(text), 1])
        return Verdict(scores, tf.ones(len(text), tf.int32), text == "d"), text == "b"

    read, second.confidence = [], type("Confidence", (), {"in_scope": IN_SCOPE[:2]})
    cascade = Cascade(first, second, Routing(sure=0.9, weight=0.5, share=0))
    verdict, truncated = cascade(tf.constant(list("abcd")), tf.constant([3], tf.int64))
    assert read == [b"b", b"c", b"d"]
    np.testing.assert_allclose(verdict.scores[:, 0], [0.95, 0.35, 0.525, 0.525], atol=1e-6)
    assert verdict.best.numpy().tolist() == [0, 1, 0, 0]
    assert verdict.out_of_scope.numpy().tolist() == [False, False, False, True]
    assert truncated.numpy().tolist() == [False, True, False, False]


def test_both_stages_reopen_as_keras_graphs(trained):
    model = trained("cascade")
    features = model.features(["花呗怎么还款"])
    for name, prefix in (("network", ""), ("first_stage", "first_stage_")):
        network = model.keras_model(name)
        logits = network({key: features[prefix + key] for key in network.input})["logits"]
        assert logits.shape == (1, len(model.labels))
    assert model.manifest["helpers"]["first_stage"]["model"] == "fast"


def label_scores(rng, gold, skill):
    """Calibrated scores from a model that sees each flag through noise."""
    seen = skill * (gold - 0.5) + rng.normal(size=gold.shape)
    return expit(skill * seen + logit(gold.mean())).astype(np.float32)


@pytest.mark.parametrize("skills", [(4, 4), (3, 5), (5, 1)])
def test_a_multi_label_cascade_is_as_good_as_its_better_stage(skills):
    rng = np.random.default_rng(0)
    held, new = (rng.random((rows, 8)) < 0.2 for rows in (1000, 20_000))
    routing = several.choose_routing(*(label_scores(rng, held, own) for own in skills), held)
    quick, slow = (label_scores(rng, new, own) for own in skills)
    read = []

    def stage(scores):
        def judge(rows):
            read.append(len(rows))
            return Scored(tf.gather(scores, rows), rows >= 0, rows < 0)

        return judge

    cascade = several.Cascade(stage(quick), stage(slow), routing)
    scores = cascade(tf.range(len(new)), tf.zeros(0, tf.int64)).scores.numpy()
    f1 = [f1_score(new, own > 0.5, average="micro") for own in (scores, quick, slow)]
    assert f1[0] >= max(f1[1:]) + (0.01 if skills[0] == skills[1] else -0.002)
    assert read[1] / len(new) == pytest.approx(routing.share, abs=0.08) and routing.share < 1


def test_only_the_encoder_may_find_that_a_message_has_no_label():
    sureness = several.sureness(tf.constant([[0.001, 0.001], [0.9, 0.2]]))
    np.testing.assert_allclose(sureness, [0, 0.72], atol=1e-6)
