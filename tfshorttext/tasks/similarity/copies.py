"""The training pairs with their copies: swapped for paraphrases, then edited."""

import logging
from functools import partial

from tfshorttext.data.augment.edits import augment
from tfshorttext.data.augment.paraphrases import swap_paraphrases
from tfshorttext.data.augment.synonyms import Synonyms, nearest_words, read_thesaurus
from tfshorttext.data.examples import Example
from tfshorttext.tasks.front_ends import make_preprocessor
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.vectors import word_vectors
from tfshorttext.text.preprocessor import Preprocessor
from tfshorttext.text.stop_words import STOP_WORDS
from tfshorttext.text.vocabulary import Vocabulary
from tfshorttext.training.batches import planned_epochs

log = logging.getLogger("tfshorttext")

_MOST_VERSIONS = 7
# How often an epoch should read a text. More makes a network learn the texts by heart.
_READINGS = 3
# Rarer words' vectors are mostly noise.
_MIN_COUNT = 5
_MOST_WORDS = 20_000
_VECTOR_SIZE = 100


def with_copies(job: Job, preprocessor: Preprocessor) -> list[Example]:
    """The training rows, then their copies: row `i` comes from row `i % len(job.train)`."""
    settings, rows, seed = job.settings.task, job.train.rows, job.settings.training.seed
    edited = settings.edited_copies
    copies = rows * max(edited, plain_copies(len(rows), len(job.texts), settings.grow_to))
    # A teacher's score is for one wording, and its labels are too unsure to chain.
    if settings.grow_to and job.soft_targets is None:
        copies = swap_paraphrases(copies, seed)
    if count := edited * len(rows):
        if preprocessor.segmenter is None:
            preprocessor = make_preprocessor(job, segment=True)
        cut = partial(preprocessor.cut, unit="word")
        synonyms = _synonyms(job, cut(job.texts))
        copies[:count] = augment(copies[:count], 2, cut, synonyms, STOP_WORDS, seed=seed)[count:]
    if copies:
        log.info(f"Added {len(copies):,} copies of the pairs, {count:,} of them augmented.")
    return rows + copies


def plain_copies(pairs: int, texts: int, grow_to: int) -> int:
    """A file that uses each of its distinct `texts` in several pairs has its copies already."""
    return max(min((grow_to - 1) // pairs, round(_READINGS * texts / (2 * pairs)) - 1), 0)


def epoch_versions(job: Job, rows: list[Example]) -> list[list[Example]]:
    """The rows as each epoch reads them, in turn."""
    training = job.settings.training
    if not job.settings.task.vary_pairs or job.soft_targets is not None:
        return [rows]
    later = range(1, min(planned_epochs(len(rows), training), _MOST_VERSIONS))
    return [rows, *(swap_paraphrases(rows, training.seed + epoch) for epoch in later)]


def _synonyms(job: Job, texts: list[list[str]]) -> Synonyms:
    settings = job.settings.task
    if settings.thesaurus:
        return read_thesaurus(settings.thesaurus)
    common = Vocabulary.count(texts, _MIN_COUNT, _MOST_WORDS).words
    if not common:
        return {}
    source = settings.vectors or "word2vec"
    vectors = word_vectors(source, texts, _VECTOR_SIZE, job.settings.training.seed)
    words = [word for word in common if word in vectors]
    return nearest_words(words, vectors.vectors[[vectors.key_to_index[word] for word in words]])
