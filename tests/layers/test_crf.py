import itertools

import keras
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from keras import ops
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import logsumexp, softmax

from tfshorttext.layers import CRF, CRFLoss

TAGS = ["O", "B-a", "I-a", "B-b", "I-b"]
as_numpy = ops.convert_to_numpy
needs_tensorflow = pytest.mark.skipif(
    keras.backend.backend() != "tensorflow", reason="needs TensorFlow"
)


def random_crf(tags, random):
    crf = CRF(tags)
    crf.set_weights([random.normal(size=weight.shape) for weight in crf.weights])
    return crf


def is_legal(path):
    names = ["O"] + [TAGS[tag] for tag in path]
    return all(b[0] != "I" or a[1:] == b[1:] for a, b in itertools.pairwise(names))


def score(crf, emissions, path):
    transitions, start, end = (weight.astype("float64") for weight in crf.get_weights())
    own = emissions[np.arange(len(path)), path].sum()
    return own + start[path[0]] + transitions[path[:-1], path[1:]].sum() + end[path[-1]]


def brute_force(crf, emissions):
    """Every allowed path, and its log-probability."""
    paths = itertools.product(range(len(TAGS)), repeat=len(emissions))
    paths = np.array([path for path in paths if crf.tags != TAGS or is_legal(path)])
    scores = np.array([score(crf, emissions, path) for path in paths])
    return paths, scores - logsumexp(scores)


def infer(crf, emissions, tags, mask):
    return (
        crf.log_likelihood(emissions, tags, mask),
        crf.viterbi(emissions, mask),
        crf.marginals(emissions, mask),
    )


def assert_agrees_with_brute_force(crf, emissions, mask, random, run=infer):
    paths, log_probabilities = brute_force(crf, emissions[mask])
    gold = random.integers(len(paths))
    tags = np.full(len(mask), -1)
    tags[mask] = paths[gold]
    padded = np.where(mask[:, None], emissions, np.nan).astype("float32")
    outputs = run(crf, padded[None], tags[None], mask[None])
    likelihood, best, marginals = (as_numpy(output)[0] for output in outputs)

    assert_allclose(likelihood, log_probabilities[gold], rtol=1e-5, atol=1e-4)
    assert_array_equal(best[mask], paths[log_probabilities.argmax()])
    expected = np.tensordot(np.exp(log_probabilities), np.eye(len(TAGS))[paths], 1)
    assert_allclose(marginals[mask], expected, atol=1e-4)
    assert not best[~mask].any() and not marginals[~mask].any()


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    mask=st.lists(st.booleans(), min_size=4, max_size=4).filter(any),
    tags=st.sampled_from([TAGS, len(TAGS)]),
    seed=st.integers(0, 1000),
)
def test_agrees_with_brute_force_wherever_the_padding_is(mask, tags, seed):
    random = np.random.default_rng(seed)
    emissions = random.normal(0, 3, (len(mask), len(TAGS)))
    assert_agrees_with_brute_force(random_crf(tags, random), emissions, np.array(mask), random)


@needs_tensorflow
def test_one_graph_is_exact_at_any_length_with_huge_emissions():
    import tensorflow as tf

    random = np.random.default_rng(0)
    crf = random_crf(TAGS, random)
    rows = [tf.TensorSpec((None, None), dtype) for dtype in ("int64", "bool")]
    signature = [tf.TensorSpec((None, None, len(TAGS))), *rows]
    graph = tf.function(lambda *inputs: infer(crf, *inputs), input_signature=signature)
    for length in [1, 2, 3, 4] * 8:
        emissions, mask = random.normal(0, 100, (length, len(TAGS))), np.ones(length, bool)
        assert_agrees_with_brute_force(crf, emissions, mask, random, lambda _, *x: graph(*x))


@pytest.mark.parametrize("length", [1, 500])
def test_agrees_with_the_textbook_recursions(length):
    random = np.random.default_rng(0)
    crf = random_crf(160, random)
    transitions, start, end = crf.get_weights()
    emissions = random.normal(0, 5, (length, 160))
    forward, backward, best_score = [start + emissions[0]], [end], start + emissions[0]
    for ahead, behind in zip(emissions[1:], emissions[:0:-1], strict=True):
        forward.append(logsumexp(forward[-1] + transitions.T, axis=1) + ahead)
        backward.append(logsumexp(backward[-1] + behind + transitions, axis=1))
        best_score = np.max(best_score + transitions.T, axis=1) + ahead

    best = as_numpy(crf.viterbi(emissions[None]))
    path_score = score(crf, emissions, best[0])
    assert_allclose(path_score, np.max(best_score + end), atol=1e-3)
    expected = path_score - logsumexp(forward[-1] + end)
    assert_allclose(as_numpy(crf.log_likelihood(emissions[None], best)), expected, atol=1e-3)
    expected = softmax(np.add(forward, backward[::-1]), axis=1)
    assert_allclose(as_numpy(crf.marginals(emissions[None]))[0], expected, atol=1e-4)


def test_illegal_paths_are_never_decoded():
    emissions = np.random.default_rng(0).normal(0, 1e5, (50, 6, len(TAGS)))
    assert not all(map(is_legal, emissions.argmax(-1)))
    assert all(map(is_legal, as_numpy(CRF(TAGS).viterbi(emissions))))


def test_a_row_of_padding_gives_zeros():
    outputs = infer(CRF(TAGS), np.ones((1, 2, 5)), np.ones((1, 2), int), np.zeros((1, 2), bool))
    assert not any(as_numpy(output).any() for output in outputs)


def test_gradient_is_gold_tags_minus_marginals():
    random = np.random.default_rng(0)
    crf = random_crf(TAGS, random)
    crf.trainable = False
    ids, tags = np.array([[1, 2, 3, 0], [0, 0, 0, 0]]), np.array([[1, 2, 0, 0], [0, 0, 0, 0]])
    embed = keras.layers.Embedding(4, len(TAGS), mask_zero=True)
    model = keras.Sequential([keras.Input((None,), dtype="int32"), embed, crf])
    before = embed.get_weights()[0].copy()
    expected = np.eye(len(TAGS))[tags[0, :3]] - as_numpy(crf.marginals(before[None, 1:]))[0]
    model.compile(keras.optimizers.SGD(1.0), CRFLoss(reduction="sum"), run_eagerly=True)
    model.train_on_batch(ids, tags)
    assert_allclose(embed.get_weights()[0] - before, np.r_[np.zeros((1, 5)), expected], atol=1e-5)


@pytest.mark.parametrize("policy", ["float32", "mixed_bfloat16", "mixed_float16"])
def test_fit_learns_transitions_and_resumes_after_loading(policy, tmp_path):
    # Token 3 continues the slot that token 1 or 2 began, so emissions alone cannot tag it.
    ids = np.array([[1, 3, 3, 4], [2, 3, 4, 0], [4, 2, 3, 3], [0, 0, 0, 0]])
    tags = np.array([[1, 2, 2, 0], [3, 4, 0, 0], [0, 3, 4, 4], [0, 0, 0, 0]])
    keras.utils.set_random_seed(0)
    embed = keras.layers.Embedding(5, len(TAGS), mask_zero=True, dtype=policy)
    model = keras.Sequential([keras.Input((None,), dtype="int32"), embed, CRF(TAGS, dtype=policy)])
    model.compile(keras.optimizers.Adam(0.1), CRFLoss())
    model.fit(np.tile(ids, (30, 1)), np.tile(tags, (30, 1)), batch_size=4, verbose=0)
    model.save(tmp_path / "tagger.keras")

    loaded = keras.saving.load_model(tmp_path / "tagger.keras")
    assert_array_equal(as_numpy(CRF.decode(loaded(ids))), tags)
    assert loaded.layers[-1].tags == TAGS
    trained_loss = float(CRFLoss()(tags, model(ids)))
    assert trained_loss < 0.2
    assert_allclose(loaded.train_on_batch(ids, tags), trained_loss, atol=1e-4)
    assert float(CRFLoss()(tags, loaded(ids))) < trained_loss
