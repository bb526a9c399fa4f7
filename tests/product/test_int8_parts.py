"""The parts of an int8 encoder's graph that need no trained model."""

import numpy as np
import pytest
import tensorflow as tf
from scipy.special import softmax

from tfshorttext.export.chunks import by_length, in_bands, in_chunks
from tfshorttext.export.whole_attention import whole_attention


def test_attention_is_near_the_float_one_and_the_same_bits_in_any_batch():
    projected = np.random.default_rng(0).normal(size=(5, 9, 3 * 64)).astype(np.float32)
    hidden = np.tile(np.where(np.arange(9) < 6, 0, -1e30).astype(np.float32), (5, 1, 1, 1))
    found = whole_attention(projected, hidden, 1).numpy()[:, :6]
    query, key, value = np.split(projected[:, :6], 3, axis=2)
    np.testing.assert_allclose(found, softmax(query @ key.swapaxes(1, 2) / 8, 2) @ value, atol=0.02)
    alone = whole_attention(projected[3:4, :6], hidden[3:4, ..., :6], 1)
    np.testing.assert_array_equal(alone[0], found[3])


@pytest.mark.parametrize("pooled", [False, True])
@pytest.mark.parametrize("rows", [0, 40])
def test_chunks_give_each_row_its_own_result(pooled, rows):
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(rows, 60, 2)).astype(np.float32)
    mask = np.arange(60) < rng.integers(0, 61, (rows, 1))

    def encode(own, real):
        own = tf.where(real[..., None], tf.cumsum(own, axis=1), 0)
        return tf.reduce_sum(own, axis=1) if pooled else own

    specs = [tf.TensorSpec([None, None, 2]), tf.TensorSpec([None, None], tf.bool)]
    chunked = tf.function(lambda *own: in_chunks(encode, *own, pooled), specs, autograph=False)
    np.testing.assert_allclose(chunked(inputs, mask), encode(inputs, mask), atol=1e-3)


@pytest.mark.parametrize("rows", [0, 300])
def test_bands_give_each_row_its_own_result_and_pad_no_short_text_for_a_long_one(rows):
    rng = np.random.default_rng(0)
    lengths = np.where(np.arange(rows) == 7, 128, rng.integers(0, 12, rows))
    ids = (rng.integers(1, 9, (rows, 128)) * (np.arange(128) < lengths[:, None])).astype(np.int32)
    inputs = {"ids": ids, "other": rng.normal(size=(rows, 2)).astype(np.float32)}

    def network(own):
        total = tf.cast(tf.reduce_sum(own["ids"], axis=1, keepdims=True), tf.float32)
        width = tf.cast(tf.shape(own["ids"])[1], tf.float32)
        return {"mixed": total * own["other"], "width": width * tf.ones_like(total)}

    found = tf.function(in_bands, autograph=False)(network, inputs, {"mixed": 2, "width": 1})
    np.testing.assert_array_equal(found["mixed"], network(inputs)["mixed"])
    assert np.sum(found["width"]) <= ids.size / 4


def test_long_rows_are_kept_apart_and_results_in_order():
    lengths, seen = tf.constant([9, 1, 1, 128, 2, 1, 3]), []

    def double(rows, longest):
        seen.append((int(longest), tf.gather(lengths, rows).numpy().tolist()))
        return tf.cast(2 * rows[:, None], tf.float32)

    found = by_length(double, lengths, tf.zeros([0, 1]), lambda longest: 20 // longest)
    assert found.numpy().ravel().tolist() == list(range(0, 14, 2))
    assert seen == [(128, [128]), (9, [9, 3]), (2, [2, 1, 1, 1])]
