import numpy as np
import pytest

from tfshorttext.tasks.similarity.decision import Decision, Labelled
from tfshorttext.tasks.similarity.settings import SimilaritySettings


def pairs(rng, same):
    """A network that ranks well, but has learnt that a match is all but impossible."""
    flags = np.zeros(len(same), bool)
    logits = rng.normal(-7 + 3 * same).astype(np.float32)[:, None]
    columns = {"logits": logits, "clues": logits[:, :0], "overlap": 0 * logits[:, 0]}
    return Labelled(columns | {"readable": ~flags, "identical": flags, "unjudged": flags}, same)


def test_matches_are_found_when_one_pair_in_a_hundred_is_one():
    rng = np.random.default_rng(0)
    decision = Decision(SimilaritySettings(), pairs(rng, np.arange(500) < 5), None, seed=0)
    test = pairs(rng, np.arange(4000) < 2000)
    match = decision(test.columns)["match"].numpy()
    assert match[test.same].mean() > 0.7
    assert match[~test.same].mean() == pytest.approx(0.02, abs=0.015)
