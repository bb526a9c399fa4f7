import numpy as np
import pytest
from keras import ops

from tfshorttext.layers.embedding_sum import EmbeddingSum


@pytest.mark.parametrize("training", [False, True])
@pytest.mark.parametrize("ids_below", [1, 4])
def test_it_sums_the_vectors_of_all_ids_but_zero(training, ids_below):
    rng = np.random.default_rng(0)
    table, ids = rng.normal(size=(4, 5)), rng.integers(0, ids_below, (2, 6, 3))
    sums = EmbeddingSum(4, 5, weights=table)(ids, training=training)
    expected = (table[ids] * (ids > 0)[..., None]).sum(axis=2)
    np.testing.assert_allclose(ops.convert_to_numpy(sums), expected, atol=1e-6)
