from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
import tensorflow as tf

from tfshorttext.data.examples import Example, Examples
from tfshorttext.tasks.similarity.ngram_vectors import NGramVectors
from tfshorttext.tasks.similarity.settings import SimilaritySettings
from tfshorttext.text.preprocessor import Preprocessor, TextSettings

SYNONYMS = [("loan", "credit"), ("fee", "charge"), ("cancel", "revoke"), ("phone", "mobile")]


def logits(rows, *pairs):
    settings = SimpleNamespace(task=SimilaritySettings(ngram_vectors=16))
    job = SimpleNamespace(train=Examples("similarity", rows), settings=settings)
    cut = Preprocessor(TextSettings())
    texts = tf.constant([text for side in zip(*pairs, strict=True) for text in side])
    return NGramVectors(job, cut)(cut(texts)).numpy()[:, 0]


def test_words_that_stand_for_each_other_match_in_a_new_sentence():
    frames = product(["my {}", "the {} again", "about {}"], SYNONYMS)
    rows = [Example(frame.format(a), "1", frame.format(b)) for frame, (a, b) in frames]
    same, other = logits(rows, ("loan today", "which credit"), ("loan today", "fee today"))
    assert same > 0 > other


@pytest.mark.parametrize("labels", ["00", "10", "11"])
def test_too_few_matches_give_a_finite_answer(labels):
    rows = [Example(a, label, b) for (a, b), label in zip(SYNONYMS, labels, strict=False)]
    assert np.isfinite(logits(rows, ("loan", "credit"), ("", "unknown"))).all()
