"""The checks that every public layer must pass. To cover a new layer, add a line to `CASES`."""

from collections.abc import Callable
from typing import NamedTuple

import keras
import numpy as np
import pytest
from keras import ops
from scipy.special import expit, softmax

from tfshorttext import layers

pytestmark = pytest.mark.filterwarnings("error:.*does not support masking")

CHANNELS = 5
# Zero is padding: a full row, right and left padding, a single token, and nothing.
IDS = np.array([[1, 2, 3, 4, 2, 5], [6, 7, 1, 0, 0, 0], [0, 0, 3, 8, 5, 1], [4, *[0] * 5], [0] * 6])


class Case(NamedTuple):
    make: Callable  # () -> layer
    reference: Callable  # (one row's real tokens, *weights) -> its output, in NumPy
    wire: Callable = lambda layer, tokens, mask: layer(tokens)  # `tokens` carries the mask too
    keeps_mask: bool = False
    always_float32: bool = False


def positions(x):
    angles = np.arange(len(x))[:, None] / 1000 ** (np.arange(CHANNELS) // 2 * 2 / CHANNELS)
    return x + np.where(np.arange(CHANNELS) % 2, np.cos(angles), np.sin(angles))


def convolution(x, kernel, bias):
    padded = np.pad(x, [(1, 2), (0, 0)])
    return np.tanh([np.tensordot(padded[t : t + 4], kernel) + bias for t in range(len(x))])


def three_largest(x):
    order = np.sort(np.argsort(-x, axis=0, kind="stable")[:3], axis=0)
    return np.pad(np.take_along_axis(x, order, 0), [(0, 3 - len(order)), (0, 0)]).ravel()


def peephole_lstm(x, recurrent, peep_i, peep_f, peep_o, kernel, bias):
    h = c = np.zeros(len(recurrent))
    outputs = []
    for token in x:
        i, f, g, o = np.split(token @ kernel + h @ recurrent + bias, 4)
        c = expit(f + peep_f * c + 1) * c + expit(i + peep_i * c) * np.tanh(g)
        h = expit(o + peep_o * c) * np.tanh(c)
        outputs.append(h)
    return np.array(outputs)


def crf_scores(x, transitions, start, end):
    first = np.eye(len(x))[:, :1]
    return x + first * start + first[::-1] * end


def svm_of_mean(x, mean, scale, vectors, dual_coef, gamma, intercept):
    distances = np.sum(((x.mean(0) - mean) / scale - vectors) ** 2, axis=1)
    return np.exp(-gamma * distances) @ dual_coef + intercept


def dot_product_image(x, kernel, bias):
    image, size = np.pad(x @ -x.T, 1), len(x)
    windows = [[image[i : i + 3, j : j + 3] for j in range(size)] for i in range(size)]
    maps = np.maximum(np.tensordot(windows, kernel[:, :, 0]) + bias, 0)
    return np.r_[maps.max(1).mean(0), maps.max(0).mean(0)]


def aligned(x):
    partner = softmax(x @ -x.T, axis=1) @ -x
    return np.c_[x, x - partner, x * partner]


def transformer(x, *weights, order=(0, 1, 0), pool=lambda x: x):
    def norm(x, scale, shift):
        return (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True) * scale + shift

    for depth, block in enumerate(order, 1):
        w = weights[12 * block :]
        query, key, value = np.split(x @ w[0] + w[1], 3, axis=1)
        attended = softmax(query @ key.T / CHANNELS**0.5, axis=1) @ value
        if depth == len(order):
            x, attended = pool(x), pool(attended)
        x = norm(x + attended @ w[2] + w[3], *w[4:6])
        wide = x @ w[6] + w[7]
        wide *= expit((8 / np.pi) ** 0.5 * (wide + 0.044715 * wide**3))
        x = norm(x + wide @ w[8] + w[9], *w[10:12])
    return x


def against_its_negative(layer, tokens, mask):
    return layer([tokens, layers.ApplyMask()([ops.negative(tokens), mask])])


CASES = {
    "AdditiveAttention": Case(
        layers.AdditiveAttention, lambda x, query: softmax(np.tanh(x) @ query[:, 0]) @ x
    ),
    "AdditiveAttention-projected": Case(
        lambda: layers.AdditiveAttention(3, return_weights=True),
        lambda x, kernel, bias, query: softmax(np.tanh(x @ kernel + bias) @ query[:, 0]),
        wire=lambda layer, tokens, mask: layer(tokens, mask=mask)[1],
    ),
    "ApplyMask": Case(
        layers.ApplyMask,
        lambda x: -x,
        wire=lambda layer, tokens, mask: layer([ops.negative(tokens), mask]),
        keeps_mask=True,
    ),
    "CRF": Case(
        lambda: layers.CRF(CHANNELS),
        crf_scores,
        wire=lambda layer, tokens, mask: layer(tokens)[:, :-CHANNELS],
        always_float32=True,
    ),
    "DotProductCNN": Case(lambda: layers.DotProductCNN(2), dot_product_image, against_its_negative),
    "KMaxPooling": Case(lambda: layers.KMaxPooling(3), three_largest),
    "MaskedConv1D": Case(lambda: layers.MaskedConv1D(3, 4, "tanh"), convolution, keeps_mask=True),
    "MaskedMaxPooling": Case(layers.MaskedMaxPooling, lambda x: x.max(0)),
    "MaskedMeanPooling": Case(layers.MaskedMeanPooling, lambda x: x.mean(0)),
    "MixedPool": Case(layers.MixedPool, lambda x: np.r_[x.max(0), x.mean(0)]),
    "PeepholeLSTM": Case(
        lambda: layers.PeepholeLSTM(3, dropout=0.2), lambda x, *w: peephole_lstm(x, *w)[-1]
    ),
    "PeepholeLSTM-bidirectional": Case(
        lambda: keras.layers.Bidirectional(layers.PeepholeLSTM(3, 0.2, return_sequences=True)),
        lambda x, *w: np.c_[peephole_lstm(x, *w[:6]), peephole_lstm(x[::-1], *w[6:])[::-1]],
        keeps_mask=True,
    ),
    "PositionalEncoding": Case(layers.PositionalEncoding, positions, keeps_mask=True),
    "RBFKernelSVM": Case(
        lambda: layers.RBFKernelSVM.from_arrays(np.eye(2, CHANNELS), [1, -2], 0.3, 0.2, 0.1, 2),
        svm_of_mean,
        wire=lambda layer, tokens, mask: layer(layers.MaskedMeanPooling()(tokens)),
        always_float32=True,
    ),
    "SoftAlignment": Case(layers.SoftAlignment, aligned, against_its_negative, keeps_mask=True),
    "TransformerStack": Case(
        lambda: layers.TransformerStack((0, 1, 0), 1, 3), transformer, keeps_mask=True
    ),
    "TransformerStack-pooled": Case(
        lambda: layers.TransformerStack([0], 1, 3, dropout=0.1, pooling="mean"),
        lambda x, *weights: transformer(x, *weights, order=[0], pool=lambda x: x.mean(0)),
    ),
}


@pytest.fixture(params=CASES.values(), ids=CASES)
def case(request):
    yield request.param
    keras.config.set_dtype_policy("float32")


def build(case, policy="float32"):
    """A model from ids to the layer's output, with random weights and huge values at padding."""
    keras.config.set_dtype_policy(policy)
    keras.utils.set_random_seed(0)
    ids = keras.Input((None,), dtype="int32")
    tokens = keras.layers.Embedding(9, CHANNELS, mask_zero=True, name="embed")(ids)
    layer = case.make()
    model = keras.Model(ids, case.wire(layer, tokens, ops.not_equal(ids, 0)))
    random = np.random.default_rng(0)
    for weight in model.trainable_weights:
        # Sixteenths are exact in half precision, so rounding cannot change which value is larger.
        weight.assign(random.integers(-16, 17, weight.shape) / 16)
    table = model.get_layer("embed").get_weights()[0].copy()
    table[0] = 1000
    model.get_layer("embed").set_weights([table])
    return model, layer


def assert_matches_reference(case, model, layer, outputs, tolerance=1e-5):
    outputs = ops.convert_to_numpy(ops.cast(outputs, "float32"))
    assert np.isfinite(outputs).all()
    table = model.get_layer("embed").get_weights()[0]
    by_token = model.output_shape[1:2] == (None,)
    for ids, output in zip(IDS[:-1], outputs, strict=False):
        expected = case.reference(table[ids[ids > 0]], *layer.get_weights())
        np.testing.assert_allclose(output[ids > 0] if by_token else output, expected, 0, tolerance)


def any_loss(_, outputs):
    return ops.mean(ops.sin(outputs), axis=-1)


def test_every_public_layer_has_a_case():
    classes = {name: value for name, value in vars(layers).items() if isinstance(value, type)}
    public = {name for name, value in classes.items() if issubclass(value, keras.layers.Layer)}
    assert public == {name.split("-")[0] for name in CASES}


@pytest.mark.parametrize("policy", ["float32", "mixed_bfloat16", "mixed_float16"])
def test_padded_rows_match_the_reference_and_have_finite_gradients(case, policy):
    model, layer = build(case, policy)
    outputs = model(IDS)
    dtype = "float32" if case.always_float32 else policy.removeprefix("mixed_")
    assert keras.backend.standardize_dtype(outputs.dtype) == model.output.dtype == dtype
    assert_matches_reference(case, model, layer, outputs, 1e-5 if policy == "float32" else 0.03)

    before = model.get_layer("embed").get_weights()[0].copy()
    model.compile("sgd", any_loss, run_eagerly=True, auto_scale_loss=False)
    model.train_on_batch(IDS, IDS)
    assert all(np.isfinite(weight).all() for weight in model.get_weights())
    assert (model.get_layer("embed").get_weights()[0] != before)[1:].any()


def test_mask_is_kept_or_used_up(case):
    model, _ = build(case)
    assert (getattr(model.output, "_keras_mask", None) is not None) == case.keeps_mask


def test_save_and_load(case, tmp_path):
    model, layer = build(case)
    model.save(tmp_path / "model.keras")
    loaded = keras.saving.load_model(tmp_path / "model.keras")
    assert_matches_reference(case, model, layer, loaded.predict_on_batch(IDS))


@pytest.mark.skipif(keras.backend.backend() != "tensorflow", reason="needs TensorFlow")
def test_graph_with_unknown_batch_and_length(case):
    import tensorflow as tf

    model, layer = build(case)
    graph = tf.function(model, input_signature=[tf.TensorSpec((None, None))], autograph=False)
    assert_matches_reference(case, model, layer, graph(IDS.astype("float32")))
    assert graph.get_concrete_function().output_shapes.as_list() == list(model.output_shape)
