"""Initial word vectors: trained with gensim on the training text, or read from a file."""

import logging
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from tfshorttext.errors import UserError
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.vector_files import read_vectors
from tfshorttext.text.preprocessor import Preprocessor
from tfshorttext.text.vocabulary import RESERVED, Vocabulary

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

log = logging.getLogger("tfshorttext")

_TOKENS_TO_TRAIN_ON = 3_000_000


def initial_vectors(
    job: Job, preprocessor: Preprocessor, vocabulary: Vocabulary, unit: str | None = None
) -> np.ndarray | None:
    """The embedding matrix that the setting `vectors` asks for, if any."""
    source, seed = job.settings.task.vectors, job.settings.training.seed
    if not source:
        return None
    answers = [row.answer for row in job.train.rows if row.answer]
    cut = preprocessor.cut(job.texts + answers, unit)
    vectors = word_vectors(source, cut, job.settings.model.embedding_dim, seed)
    return embedding_matrix(vocabulary, vectors, seed)


def word_vectors(
    source: str, texts: Sequence[Sequence[str]], size: int, seed: int
) -> "KeyedVectors":
    """`source` is "word2vec", or the path of a file of vectors."""
    from gensim.models import Word2Vec

    if source == "word2vec":
        epochs = int(np.clip(_TOKENS_TO_TRAIN_ON // max(sum(map(len, texts)), 1), 1, 20))
        # One worker and a fixed hash: otherwise two runs with one seed differ.
        return Word2Vec(
            texts, vector_size=size, sg=1, min_count=1, epochs=epochs, seed=seed, workers=1,
            hashfxn=lambda word: zlib.crc32(word.encode()),
        ).wv  # fmt: skip
    return read_vectors(source)


def embedding_matrix(vocabulary: Vocabulary, vectors: "KeyedVectors", seed: int) -> np.ndarray:
    """One row an id, scaled to a spread of 0.3. A word with no vector gets a small random one."""
    words = vocabulary.words
    known = [index for index, word in enumerate(words) if word in vectors]
    if not known:
        raise UserError("The word vectors have none of the training text's words.")
    log.info(f"Word vectors cover {len(known):,} of {len(words):,} words.")
    found = vectors[[words[index] for index in known]]
    found = found - found.mean(axis=0)
    matrix = np.random.default_rng(seed).normal(0, 0.05, (vocabulary.size, vectors.vector_size))
    matrix[np.array(known) + RESERVED] = 0.3 * found / (found.std() or 1)
    return matrix.astype(np.float32)
