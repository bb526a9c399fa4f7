"""Which messages reach the encoder of a slot cascade, and how the taggers' scores are joined."""

import numpy as np
import pytest
import tensorflow as tf

from tfshorttext.layers import CRF
from tfshorttext.tasks.slots.cascade import Routing, choose_routing
from tfshorttext.training.table import Table

LAYER, MASK = CRF(["O", "B-x", "I-x"]), np.ones((3, 1), bool)


def test_only_doubtful_rows_reach_the_encoder_and_both_taggers_count_there():
    quick = LAYER.lattice(np.array([[[9.0, 0, 0]], [[1, 0, 0]], [[0, 1, 0]]]), MASK)
    slow, asked = np.array([[[0.0, 50, 0]], [[0, 3, 0]], [[0.5, 0, 0]]]), []

    def consult(rows):
        asked.extend(rows.numpy())
        return LAYER.lattice(slow[rows.numpy()], MASK[:2]), [True, False]

    tags, marginals, cut = Routing(sure=0.9, weight=0.5)(quick, tf.zeros(3, bool), consult)
    assert asked == [1, 2]
    assert tags.numpy().ravel().tolist() == [0, 1, 1]
    assert cut.numpy().tolist() == [False, True, False]
    assert marginals.numpy()[1, 0, 1] == pytest.approx(1 / (1 + np.exp(0.5 - 1.5)))


@pytest.mark.parametrize(("skills", "weights"), [((1, 5), (0.6, 1)), ((5, 0), (0, 0.2))])
def test_the_better_tagger_gets_the_say(skills, weights):
    rng = np.random.default_rng(0)
    gold = rng.integers(2, size=(300, 2)).astype(np.int32)
    scores = {
        name: (skill * np.eye(3)[gold] + rng.normal(size=(300, 2, 3))).astype(np.float32)
        for name, skill in zip("ab", skills, strict=True)
    }
    dev = Table({}).with_columns(tags=gold, **scores)
    quick, slow = (lambda batch, name=name: LAYER.lattice(batch[name]) for name in "ab")
    assert weights[0] <= choose_routing(quick, slow, dev, 1).weight <= weights[1]
