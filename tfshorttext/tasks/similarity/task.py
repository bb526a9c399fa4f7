"""Whether two texts mean the same."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tfshorttext.data.examples import Example, Examples, Splits
from tfshorttext.settings import Unused, keys_of, unused_if
from tfshorttext.tasks.answerer import Answerer
from tfshorttext.tasks.similarity.inspector import PairInspector
from tfshorttext.tasks.similarity.settings import SimilaritySettings
from tfshorttext.tasks.task import Task

if TYPE_CHECKING:
    from tfshorttext.export.pipeline import Pipeline
    from tfshorttext.tasks.job import Job
    from tfshorttext.tasks.metrics.scorecard import Prediction, Scorecard
    from tfshorttext.tasks.settings import Settings
    from tfshorttext.tasks.teaching import Lesson

_OF_THE_NETWORK = (
    "vectors", "augment", "thesaurus", "grow_to", "vary_pairs", "word_dropout", "contrast",
    "svm_share", "unit", "min_count", "max_vocabulary", "word_evidence",
)  # fmt: skip
_OF_AN_ENCODER = ("sentence_encoder", "cascade")
_AUTO_TIMES = 5
# Masking keeps an encoder from learning texts by heart, but may hide the one word in which a pair
# differs. It pays only where training reads each text about this often.
_READINGS_TO_MASK = 6


class Similarity(Task):
    name = "similarity"
    settings_class = SimilaritySettings
    inputs = {"text_a": "text", "text_b": "text_b"}
    telling_outputs = frozenset({"score", "match"})
    shown = ("score", "match")
    inspector = PairInspector()

    def fit(self, job: "Job") -> "Pipeline":
        from tfshorttext.tasks.similarity.fitting import fit

        return fit(job)

    def grade(
        self, rows: Sequence[Example], predictions: Sequence["Prediction"], labels: Sequence[str]
    ) -> "Scorecard":
        from tfshorttext.tasks.similarity.metrics import grade_pairs

        return grade_pairs(rows, predictions)

    def teach(
        self, teacher: Answerer, splits: Splits, unlabelled: list[Example], copies: int | None
    ) -> "Lesson":
        from tfshorttext.tasks.similarity.teaching import teach

        return teach(teacher, splits, unlabelled, copies)

    def adapt(self, settings: "Settings", train: Examples, language: str) -> "Settings":
        if settings.task.augment == "auto":
            times = _AUTO_TIMES if _AUTO_TIMES * len(train) <= settings.task.grow_to else 1
            settings = replace(settings, task=replace(settings.task, augment=f"{times}x"))
        masks = settings.encoder.encoder and "word_dropout" not in settings.named
        if masks and _readings(settings, train) < _READINGS_TO_MASK:
            settings = replace(settings, task=replace(settings.task, word_dropout=0.0))
        return super().adapt(settings, train, language)

    def unused(self, settings: "Settings") -> Unused:
        unused, own = super().unused(settings), settings.task
        # A pair model's encoder has its word pieces hidden.
        unused.pop("word_dropout", None)
        edits = own.edited_copies > 0
        if not settings.encoder.encoder and (edits or own.fusion != "none"):
            unused.pop("user_dictionary", None)
        if edits:
            unused.pop("vectors", None)
        network = {*keys_of(settings.model), *keys_of(settings.training), *_OF_THE_NETWORK}
        return (
            unused
            | unused_if(settings.encoder.encoder, "it makes no vector for one text", "contrast")
            | unused_if(not settings.encoder.encoder, "it has no encoder", *_OF_AN_ENCODER)
            | unused_if(own.fusion == "lexical", "it has no network", *(network - {"seed"}))
        )


def _readings(settings: "Settings", train: Examples) -> float:
    from tfshorttext.training.batches import planned_epochs

    texts = {text for row in train.rows for text in (row.text, row.text_b)}
    return planned_epochs(len(train), settings.training) * 2 * len(train) / len(texts)
