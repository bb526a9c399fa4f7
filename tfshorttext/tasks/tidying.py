"""Make a real message look like the few clean examples that a model has learnt."""

from collections.abc import Callable, Sequence

import tensorflow as tf

from tfshorttext.tasks.job import Job
from tfshorttext.text.misspellings import Misspellings
from tfshorttext.text.rewriting import Rewriter
from tfshorttext.text.sound_alikes import SoundAlikes
from tfshorttext.text.trimmings import Trimmer


class Tidier(tf.Module):
    """Trims a message, and reads its typos as words of the `learnt` texts."""

    def __init__(self, job: Job, language: str, learnt: Sequence[str]) -> None:
        super().__init__()
        rows = job.train.rows
        self.trim = Trimmer([row.text for row in rows], [row.all_labels for row in rows])
        self.correct: Rewriter = (
            SoundAlikes(learnt)
            if language == "zh"
            else Misspellings(learnt, job.encoder.vocabulary.pieces if job.encoder else ())
        )

    def __call__(self, texts: tf.Tensor) -> tf.Tensor:
        return self.correct(self.trim(texts))


def rewritten(rewrite: Callable[[tf.Tensor], tf.Tensor], texts: Sequence[str]) -> list[str]:
    return [text.decode() for text in rewrite(tf.constant(texts, tf.string)).numpy()]
