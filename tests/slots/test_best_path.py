import numpy as np
import pytest
import tensorflow as tf

from tfshorttext.layers import CRF
from tfshorttext.layers.lattice import Lattice
from tfshorttext.tasks.slots.best_path import best_path

TAGS = ["O", "B-x", "B-y", "I-x", "I-y"]


def random_lattice(spread):
    rng, layer = np.random.default_rng(0), CRF(TAGS)
    layer.set_weights([rng.normal(size=weight.shape) for weight in layer.weights])
    mask = np.arange(7) < rng.integers(0, 8, (200, 1))
    return layer.lattice(rng.normal(0, spread, (200, 7, 5)), mask)


# Flat scores leave the best path in doubt, and steep ones underflow.
@pytest.mark.parametrize("spread", [0.3, 3, 30, 300])
def test_it_agrees_with_the_lattices_own_methods(spread):
    lattice = random_lattice(spread)
    tags, marginals = best_path(lattice)
    np.testing.assert_array_equal(tags, lattice.viterbi())
    np.testing.assert_allclose(
        marginals[lattice.mask], lattice.marginals()[lattice.mask], atol=1e-4
    )


def test_only_rows_in_doubt_need_viterbi(monkeypatch):
    asked, viterbi = [], Lattice.viterbi
    monkeypatch.setattr(Lattice, "viterbi", lambda own: asked.append(len(own.mask)) or viterbi(own))
    scores = 9 * np.eye(5)[[[1, 3, 0], [0, 2, 1], [0, 0, 0]]] * [[[1]], [[1]], [[0]]]
    tags, _ = best_path(CRF(TAGS).lattice(tf.constant(scores)))
    assert tags[:2].numpy().tolist() == [[1, 3, 0], [0, 2, 1]]
    assert asked == [1]
