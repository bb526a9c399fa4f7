import keras
import numpy as np
import pytest
import tensorflow as tf
from scipy.special import log_softmax
from scipy.stats import entropy
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC

from tfshorttext.models import fast_classifier
from tfshorttext.models.parts import ClassifierSizes
from tfshorttext.tasks.classification.counting import count_ids
from tfshorttext.tasks.classification.ngram_svm import add_svm, ngram_weights
from tfshorttext.text.ngrams import ngram_keys
from tfshorttext.text.preprocessor import Preprocessor, TextSettings
from tfshorttext.training.table import Sequences

ROWS, SIZE = 60, 40


def random_rows(labels):
    rng = np.random.default_rng(labels)
    lengths = rng.integers(1, 6, ROWS)
    ngrams = rng.integers(0, SIZE, (ROWS, 5, 4)) * (np.arange(5) < lengths[:, None])[..., None]
    counts = count_ids(Sequences.join([(ngrams.astype(np.int32), lengths)]), SIZE)
    dense = np.array([np.bincount(row.ravel(), minlength=SIZE) for row in ngrams])
    dense[:, 0] = 0
    return ngrams, counts, dense, np.arange(ROWS) ** 2 // 7 % labels


def test_weights_are_the_mean_of_rarity_and_information():
    _, counts, dense, gold = random_rows(4)
    prior = np.bincount(gold) / ROWS
    information = entropy(dense.T @ np.eye(4)[gold] + prior, prior, axis=1)
    expected = np.sqrt(TfidfTransformer().fit(dense).idf_ * (information + 0.05))
    np.testing.assert_array_equal(counts.toarray(), dense)
    np.testing.assert_allclose(ngram_weights(counts, gold), [0, *expected[1:]], atol=1e-5)


@pytest.mark.parametrize("labels", [2, 5])
def test_the_network_gains_exactly_the_svms_decisions(labels):
    ngrams, counts, dense, gold = random_rows(labels)
    weights = ngram_weights(counts, gold)
    keras.utils.set_random_seed(0)
    sizes = ClassifierSizes(labels, 3, ngrams=SIZE, ngram_weights=weights)
    network = fast_classifier.build(fast_classifier.Settings(), sizes)
    batch = {"ids": np.sign(ngrams[..., 0]), "ngrams": ngrams}
    before = network(batch)["logits"].numpy()
    add_svm(network, counts, weights, gold, 3.0, np.ones(labels))

    scaled = dense * weights / np.sqrt(dense @ weights**2 + 1)[:, None]
    decisions = LinearSVC().fit(scaled, gold).decision_function(scaled)
    decisions = np.c_[-decisions, decisions] if labels == 2 else decisions
    np.testing.assert_allclose(
        log_softmax(network(batch)["logits"], axis=1),
        log_softmax(before + 3 * decisions, axis=1),
        atol=0.03,
    )


def test_edges_tell_where_a_phrase_stands():
    texts = ["who is it now then", "now then who is it", "who is here", "who"]
    keys = ngram_keys(Preprocessor(TextSettings())(tf.constant(texts))).numpy()
    first, moved, same_start, short = (set(row[:, 2]) - {0} for row in keys)
    assert len(first) == 4 and not first & moved
    assert len(first & same_start) == 2 and short < first
    assert len(set(keys[0, :, 1]) & set(keys[1, :, 1]) - {0}) == 3
