"""Each paper's recipe trains, and no baseline has a part that we added."""

import numpy as np
import pytest

from tfshorttext.data.examples import Splits
from tfshorttext.data.sample import load_sample
from tfshorttext.models.registry import MODELS
from tfshorttext.tasks.planning import plan_job
from tfshorttext.tasks.registry import TASKS
from tfshorttext.tasks.settings import resolve
from tfshorttext.tasks.slots import fitting as slots
from tfshorttext.training.trainer import Trainer

PAPERS = [spec for spec in MODELS if spec.summary.startswith("Paper")]
BASELINES = [s for s in MODELS if s.summary.startswith("Baseline") and "paper" in s.module.RECIPES]
ADDITIONS = ["ngrams", "svm_weight", "grow_to", "contrast", "word_evidence", "vary_pairs"]
ADDITIONS += [
    "use_lexicons",
    "use_intent",
    "vary_values",
    "share_tags",
    "residual",
    "ngram_vectors",
    "weigh_rare_labels",
]


class Trained(Exception):
    pass


@pytest.mark.parametrize("spec", PAPERS, ids=lambda spec: spec.name)
def test_the_recipe_trains(spec, encoders, tmp_path, monkeypatch):
    fit, moves = Trainer.fit, []

    def fit_and_stop(trainer, network, train, dev, *rest):
        """Scoring and calibration are alike in every recipe, and slower than these two steps."""
        # With 30 rows, most labels would count as rare.
        assert "weight" not in train.columns or np.all(train.columns["weight"] == 1)
        before = [weights.numpy() for weights in network.trainable_weights]
        fit(trainer, network, train, None, *rest)
        pairs = zip(before, network.trainable_weights, strict=True)
        moves.extend(np.abs(old - new.numpy()).max() for old, new in pairs)
        raise Trained

    monkeypatch.setattr(Trainer, "fit", fit_and_stop)
    # The intent comes from a separate model, which no paper describes.
    monkeypatch.setattr(slots, "intent_classifier", lambda job: None)
    overrides = {"epochs": 2}
    if spec.module.RECIPES["paper"].get("encoder"):
        overrides["encoder"] = str(encoders["albert"])
    sample = load_sample(spec.task).train
    step = len(sample) // (200 if spec.task == "similarity" else 30)
    splits = Splits(*(sample.with_rows(sample.rows[first::step]) for first in (0, 1)))
    job = plan_job(resolve(spec, "paper", overrides), splits, tmp_path)

    with pytest.raises(Trained):
        TASKS[spec.task].fit(job)

    assert [epoch["loss"] > 0 for epoch in job.trainer.history] == [True, True]
    assert np.isfinite(moves).all() and np.median(moves) > 0


@pytest.mark.parametrize("spec", BASELINES, ids=lambda spec: spec.name)
def test_a_baseline_has_none_of_our_additions(spec):
    for recipe in spec.module.RECIPES:
        settings = resolve(spec, recipe, {}).flat()
        assert [key for key in ADDITIONS if settings.get(key)] == []
        assert settings.get("features", ("tokens",)) == ("tokens",)
