"""The ways to run a trial. Each returns metrics, as fractions."""

import random
import statistics
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import tensorflow as tf
from sklearn.metrics import roc_auc_score, root_mean_squared_error

import tfshorttext
from reproduction.frozen_heads import frozen_head
from reproduction.new_words import new_words
from reproduction.run import Run, fit_summary
from reproduction.slot_readings import fixed_lexicons, letters, letters_and_fixed_lexicons
from reproduction.tag_scores import tag_scores
from reproduction.trial import Result
from tfshorttext.data.augment.edits import augment
from tfshorttext.data.examples import Examples, Splits
from tfshorttext.data.splits import folds, hold_out
from tfshorttext.tasks.scoring import headline
from tfshorttext.tasks.similarity.decision import best_threshold
from tfshorttext.tasks.similarity.network import matching
from tfshorttext.text import lexical
from tfshorttext.text.preprocessor import Preprocessor, TextSettings

_TEST_SHARE, _FEW_LABELS = 0.4, 2000


def exported(run: Run) -> Result:
    """What `tfshorttext train` reports: the export's scores on the test part."""
    model = run.train(run.splits())
    encoder = model.manifest["settings"].get("encoder", "")
    return {**model.metrics, "encoder": encoder, **fit_summary(model.manifest["history"])}


def fitted(run: Run, splits: Splits | None = None) -> Result:
    splits = splits or run.splits()
    model = run.fit(splits)
    evaluation = model.evaluate(splits.test)
    result = headline(evaluation) | fit_summary(model.manifest["history"])
    if model.task == "classification":
        gold = [row.label for row in evaluation.examples.rows]
        given = [row["label"] for row in evaluation.predictions]
        result["rmse"] = root_mean_squared_error(
            *(np.searchsorted(model.labels, c) for c in (gold, given))
        )
    if model.task == "slots":
        result |= tag_scores(evaluation.examples.rows, evaluation.predictions)
    return result


def distilled(run: Run) -> Result:
    """The trial's model as a teacher, and its student."""
    return _taught(run, run.export_folder(), run.splits())


def distilled_from_few(run: Run) -> Result:
    """A few rows keep their labels, and the student also gets the texts of all the others."""
    splits = run.splits()
    others, few = hold_out(splits.train, _FEW_LABELS / len(splits.train), run.seed)
    alone = replace(run, trial=replace(run.trial, model="fast")).fit(Splits(few))
    teacher = run.export_folder("few_labels", Splits(few))
    texts = pd.DataFrame({"text": [row.text for row in others.rows]})
    result = _taught(run, teacher, Splits(few, test=splits.test), texts)
    return result | {"alone": alone.evaluate(splits.test)["accuracy"]}


def _taught(
    run: Run, teacher: Path, splits: Splits, unlabelled: pd.DataFrame | None = None
) -> Result:
    parts = vars(splits).values()
    _, figures = tfshorttext.distill(
        teacher, *parts, out=run.out, unlabelled=unlabelled, seed=run.seed
    )
    score = "slot_f1" if splits.train.task == "slots" else "accuracy"
    return figures["student"] | {name: own[score] for name, own in figures.items()}


def on_dev(run: Run) -> Result:
    """For choosing a default, which must not look at the test part."""
    return fit_summary(run.fit(run.splits()).manifest["history"])


def five_folds(run: Run) -> Result:
    parts = folds(run.splits().train, 5, run.seed)
    results = [fitted(run, Splits(rest, test=held)) for rest, held in parts]
    means = {name: statistics.mean(result[name] for result in results) for name in results[0]}
    return means | {"fold_spread": statistics.stdev(result["accuracy"] for result in results)}


def one_feature(run: Run) -> Result:
    """One lexical similarity, with the threshold that is best on the training part."""
    name, splits = run.trial.model, run.splits()
    cut = Preprocessor(TextSettings(unit="word" if name == "jaccard" else "char"))

    def scores(part: Examples) -> np.ndarray:
        sides = [row.text for row in part.rows], [row.text_b for row in part.rows]
        keys = (lexical.token_keys(cut(tf.constant(texts)).values) for texts in sides)
        return getattr(lexical, f"{name}_similarity")(*keys).numpy()

    assert splits.test is not None
    threshold = best_threshold(scores(splits.train), matching(splits.train.rows), "accuracy")
    found, same = scores(splits.test), matching(splits.test.rows)
    return {"accuracy": np.mean((found >= threshold) == same), "auc": roc_auc_score(same, found)}


def sentence_split(run: Run) -> Result:
    rest, held = hold_out(run.splits().train, _TEST_SHARE, run.seed)
    return _with_overlap(run, rest, held)


def pair_split(run: Run, pairs: Examples | None = None) -> Result:
    pairs = pairs or run.splits().train
    rows, cut = (
        random.Random(run.seed).sample(pairs.rows, len(pairs)),
        int(_TEST_SHARE * len(pairs)),
    )
    return _with_overlap(run, pairs.with_rows(rows[cut:]), pairs.with_rows(rows[:cut]))


def augmented_before_split(run: Run) -> Result:
    pairs, cut = run.splits().train, Preprocessor(TextSettings(unit="word")).cut
    return pair_split(run, replace(pairs, rows=augment(pairs.rows, 5, cut, {}, seed=run.seed)))


def _with_overlap(run: Run, train: Examples, test: Examples) -> Result:
    seen = {text for row in train.rows for text in (row.text, row.text_b)}
    overlap = np.mean([row.text in seen or row.text_b in seen for row in test.rows])
    return fitted(run, Splits(train, test=test)) | {"overlap": overlap}


_ALL: list[Callable[[Run], Result]] = [exported, fitted, on_dev, five_folds, one_feature]
_ALL += [sentence_split, pair_split, augmented_before_split, frozen_head, new_words, distilled]
_ALL += [letters, fixed_lexicons, letters_and_fixed_lexicons, distilled_from_few]
METHODS = {method.__name__: method for method in _ALL}
