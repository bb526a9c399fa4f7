"""Metrics for answers retrieved from a knowledge base."""

from collections.abc import Sequence

import numpy as np

from tfshorttext.data.examples import Example, has_answer
from tfshorttext.tasks.metrics.curves import precision_coverage
from tfshorttext.tasks.metrics.scorecard import Measures, Prediction, Scorecard, column, ratio


def grade_answers(rows: Sequence[Example], predictions: Sequence[Prediction]) -> Scorecard:
    answerable = np.array([has_answer(row) for row in rows])
    ranks = np.array([_rank(*pair) for pair in zip(rows, predictions, strict=True)])
    match, scores = column(predictions, "match", bool), column(predictions, "score")
    first = ranks == 1

    def measure(at: np.ndarray) -> Measures:
        wanted = ranks[at][answerable[at]]
        scope = {"out_of_scope_recall": ~match[at][~answerable[at]]}
        return {
            "hit_at_1": wanted <= 1,
            "hit_at_5": wanted <= 5,
            "mrr": ratio((1 / wanted).sum(), wanted.size),
            "precision": first[at][match[at]],
            "coverage": match[at],
            **({} if answerable.all() else scope),
        }

    right = np.where(answerable, first & match, ~match)
    details = {"precision_coverage": precision_coverage(scores, first)}
    return Scorecard(right, scores, measure, details)


def _rank(row: Example, prediction: Prediction) -> float:
    answers = list(prediction["top_answers"])
    return answers.index(row.answer) + 1 if has_answer(row) and row.answer in answers else np.inf
