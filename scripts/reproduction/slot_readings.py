"""Two readings of the slots paper that no setting gives: tagging letters, and fixed lexicons."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import tensorflow as tf

from reproduction.fixed_lexicons import fixed_entries
from reproduction.run import Run, fit_summary
from reproduction.tag_scores import tag_scores
from reproduction.trial import Result
from tfshorttext.export.runner import DEFAULT_SIGNATURE
from tfshorttext.layers.lattice import Lattice
from tfshorttext.tasks.front_ends import make_preprocessor
from tfshorttext.tasks.planning import plan_job
from tfshorttext.tasks.registry import TASKS
from tfshorttext.tasks.scoring import headline, score
from tfshorttext.tasks.slots.decoding import decode_slots
from tfshorttext.tasks.slots.entries import Entries
from tfshorttext.tasks.slots.features import Features
from tfshorttext.tasks.slots.intents import intent_classifier
from tfshorttext.tasks.slots.kinds import kinds_of
from tfshorttext.tasks.slots.tagging import fit_tagger
from tfshorttext.tasks.slots.values import collect_values
from tfshorttext.text.language import language_of
from tfshorttext.text.lexicon import INSIDE
from tfshorttext.text.tokens import Tokens
from tfshorttext.text.vocabulary import Vocabulary
from tfshorttext.training.inference import call
from tfshorttext.training.table import Batch


class LetterFeatures:
    """`Features` with a position for each letter and space. A word's key is at its first letter."""

    # The lexicons are read by `of_words`, so a table has none to fill in.
    lexicons = classes = None

    def __init__(self, of_words: Features, texts: list[str]) -> None:
        self.of_words, self.intents = of_words, of_words.intents
        self.vocabularies = of_words.vocabularies | {"ids": Vocabulary.count(texts)}

    def read(self, text: tf.Tensor) -> tuple[Tokens, None]:
        values = tf.strings.unicode_split(text, "UTF-8").to_tensor("")
        ends = tf.where(values != "", tf.range(tf.shape(values)[1]) + 1, 0)
        return Tokens(values, tf.maximum(ends - 1, 0), ends, tf.zeros_like(text, tf.bool)), None

    def __call__(self, text: tf.Tensor, letters: Tokens, listings: None = None) -> Batch:
        words = self.of_words.read(text)[0]
        batch = self.of_words(text, words)
        begins = (letters.starts[:, :, None] == words.starts[:, None]) & words.mask[:, None]
        first, word = tf.reduce_any(begins, axis=2) & letters.mask, tf.argmax(begins, axis=2)

        def at_first(name: str, elsewhere: int) -> tf.Tensor:
            values = tf.gather(batch[name], word, batch_dims=1)
            return tf.where(
                first if values.shape.rank == 2 else first[..., None], values, elsewhere
            )

        return {
            "ids": self.vocabularies["ids"](letters.values),
            "words": at_first("words", 0),
            "marks": at_first("marks", 0),
            "boundaries": at_first("boundaries", INSIDE),
        }


def letters(run: Run) -> Result:
    return _reread(run, by_letter=True, fixed=False)


def fixed_lexicons(run: Run) -> Result:
    return _reread(run, by_letter=False, fixed=True)


def letters_and_fixed_lexicons(run: Run) -> Result:
    return _reread(run, by_letter=True, fixed=True)


def _reread(run: Run, by_letter: bool, fixed: bool) -> Result:
    splits = run.splits()
    assert splits.test is not None
    with tempfile.TemporaryDirectory() as folder:
        job = plan_job(run.resolved(splits), splits, Path(folder))
        kinds, preprocessor = kinds_of(job.train.rows), make_preprocessor(job, segment=True)
        values = collect_values(job, kinds, preprocessor)
        if fixed:
            # Each slot keeps a lexicon of its own name, which stays empty.
            given = fixed_entries(language_of(job.train))
            names = [*values.names, *dict.fromkeys(entry.lexicon for entry in given)]
            values = replace(values, entries=Entries(names, preprocessor.tokenizer))
            values.entries.add(given)
        features: Any = Features(job, preprocessor, values)
        features = LetterFeatures(features, job.texts) if by_letter else features
        classifier = intent_classifier(job)
        network = fit_tagger(job, features, values, preprocessor)
    assert classifier is not None
    text = tf.constant([row.text for row in splits.test.rows])
    intent, tokens = classifier.signatures[DEFAULT_SIGNATURE](text), features.read(text)[0]
    batch = features(text, tokens) | {"intent": features.intents(intent["label"])}
    lattice, slots = Lattice.unpack(call(network, batch)["crf"]), [kind.name for kind in kinds]
    found = decode_slots(lattice.viterbi(), lattice.marginals(), text, tokens, slots)
    answers = TASKS[job.train.task].decode({k: v.numpy() for k, v in (intent | found).items()})
    scores = headline(score(splits.test, answers)) | tag_scores(splits.test.rows, answers)
    return scores | fit_summary(job.trainer.history)
