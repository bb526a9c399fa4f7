import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from keras import ops

from tfshorttext import layers
from tfshorttext.errors import UserError


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    values=arrays("float32", 5, elements=st.integers(-2, 2)),
    mask=arrays(bool, 5),
    k=st.integers(1, 7),
)
def test_k_max_pooling_with_ties_holes_and_short_texts(values, mask, k):
    largest = sorted(np.flatnonzero(mask), key=lambda position: -values[position])[:k]
    expected = [values[position] for position in sorted(largest)] + [0] * (k - len(largest))
    pooled = layers.KMaxPooling(k)(values[None, :, None], mask=mask[None])
    assert ops.convert_to_numpy(pooled).tolist() == [expected]


@pytest.mark.parametrize(
    "name", ["AdditiveAttention", "MaskedMaxPooling", "MaskedMeanPooling", "MixedPool"]
)
def test_pooling_a_row_of_padding_gives_zeros_whatever_it_holds(name):
    pooled = getattr(layers, name)()(np.array([[[np.nan], [np.inf]]]), mask=np.zeros((1, 2)))
    assert not ops.convert_to_numpy(pooled).any()


@pytest.mark.parametrize("policy", ["mixed_bfloat16", "mixed_float16"])
@pytest.mark.parametrize("make, value", [("PositionalEncoding", 0), ("MaskedMeanPooling", 96)])
def test_long_texts_stay_right_in_half_precision(make, value, policy):
    tokens = np.full((1, 3000, 4), value, "float32")
    full, half = (getattr(layers, make)(dtype=dtype)(tokens) for dtype in ("float32", policy))
    assert float(ops.max(ops.abs(ops.subtract(full, half)))) < 0.01


def test_peephole_lstm_drops_inputs_only_in_training_and_keeps_its_settings():
    original = layers.PeepholeLSTM(4, 0.5, kernel_regularizer="l2", kernel_constraint="max_norm")
    lstm = layers.PeepholeLSTM.from_config(original.get_config())
    tokens = np.ones((1, 2, 64))
    assert float(ops.max(ops.abs(lstm(tokens) - lstm(tokens)))) == 0
    assert float(ops.max(ops.abs(lstm(tokens) - lstm(tokens, training=True)))) > 0
    assert len(lstm.losses) == sum(weight.constraint is not None for weight in lstm.weights) == 2


@pytest.mark.parametrize(
    "make, message",
    [
        (lambda: layers.AdditiveAttention(0), "units=0"),
        (lambda: layers.CRF(0), "tags=0"),
        (lambda: layers.CRF(["O", "I-city"]), "add 'B-city'"),
        (lambda: layers.KMaxPooling(1.5), "k=1.5"),
        (lambda: layers.MaskedConv1D(1, 2, strides=2), "strides=2"),
        (lambda: layers.PeepholeLSTM(-1), "units=-1"),
        (lambda: layers.PositionalEncoding(0), "base=0"),
        (lambda: layers.RBFKernelSVM.from_arrays([[0]], [[1], [1]], 0, 1), "two-class"),
        (lambda: layers.RBFKernelSVM.from_arrays([[0]], [1], 0, "scale"), "gamma='scale'"),
    ],
)
def test_bad_arguments_are_named(make, message):
    with pytest.raises(UserError, match=message):
        make()
