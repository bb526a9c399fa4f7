"""From two raw texts to a pair model's inputs, and to the lexical features."""

import tensorflow as tf

from tfshorttext.models.pairs import PairSizes
from tfshorttext.tasks.front_ends import make_pieces, make_preprocessor
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.similarity.ngram_vectors import NGramVectors
from tfshorttext.tasks.vectors import initial_vectors
from tfshorttext.text import lexical
from tfshorttext.text.tokens import Tokens
from tfshorttext.text.vocabulary import UNKNOWN, Vocabulary
from tfshorttext.training.table import Batch

# Each flag sequence is as long as its own text.
GUIDES = {"shared_a": "ids_a", "shared_b": "ids_b"}
# Spaces and invisible characters at a text's ends.
_PADDING = r"^[\s\pZ\p{Cc}\p{Cf}]+|[\s\pZ\p{Cc}\p{Cf}]+$"


class PairFeatures(tf.Module):
    """Both orders of a pair give the same features, which makes any network symmetric.

    Beside the network's inputs there are `lexical` (n-gram, edit and Jaccard similarity),
    `identical`, `readable` (whether the model knows enough of both texts), `truncated` and
    `unjudged`: a text is blank, or the model has lost all that tells the two apart.
    `ngram_logits` is the opinion of the `NGramVectors`, if the model has them.
    """

    def __init__(self, job: Job) -> None:
        super().__init__()
        text = job.settings.text
        self.preprocessor = make_preprocessor(job, segment=job.settings.task.fusion != "none")
        self.drops_nothing = not (text.drop_symbols or text.drop_stop_words or text.correct_typos)
        self.pieces = make_pieces(job)
        self.vocabulary = None
        if self.pieces is None and job.settings.task.fusion != "lexical":
            cut = self.preprocessor.cut(job.texts)
            self.vocabulary = Vocabulary.count(cut, text.min_count, text.max_vocabulary)
        self.ngram_vectors = None
        if job.settings.flat().get("ngram_vectors"):
            self.ngram_vectors = NGramVectors(job, self.preprocessor)

    def __call__(self, text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        texts = tf.concat([text_a, text_b], axis=0)
        characters, begins = self.preprocessor.characters(texts)
        words = characters.merge(begins)
        order = _fixed_order(characters)
        a, b = _sides(lexical.token_keys(characters.values), order)
        similarities = [
            lexical.ngram_similarity(a, b),
            lexical.edit_similarity(a, b),
            lexical.jaccard_similarity(*_sides(lexical.token_keys(words.values), order)),
        ]
        features = {
            "lexical": tf.stack(similarities, axis=1),
            "readable": tf.not_equal(a[:, 0], 0),
            "truncated": tf.logical_or(*_sides(characters.truncated, order)),
        }
        tokens = words if self.preprocessor.unit == "word" else characters
        if self.ngram_vectors is not None:
            features["ngram_logits"] = self.ngram_vectors(tokens)
        if self.pieces is not None:
            features |= self._piece_inputs(*_sides(texts, order))
        elif self.vocabulary is not None:
            features |= self._token_inputs(tokens, order)
        return features | self._sameness(texts, tf.equal(similarities[1], 1), features)

    def _sameness(self, texts: tf.Tensor, read_alike: tf.Tensor, features: Batch) -> Batch:
        """Texts that are read alike may still differ, in what was dropped or cut off."""
        plain_a, plain_b = tf.split(tf.strings.regex_replace(texts, _PADDING, ""), 2)
        blank, truncated = (plain_a == "") | (plain_b == ""), features["truncated"]
        identical = (plain_a == plain_b) | read_alike & ~truncated & self.drops_nothing
        return {
            "identical": identical & ~blank,
            "unjudged": blank | read_alike & (truncated | ~features["readable"]),
        }

    def _piece_inputs(self, text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        assert self.pieces is not None
        ids, _, truncated = self.pieces(text_a, text_b)
        in_b = tf.cumsum(tf.cast(ids == self.pieces.separator, tf.int32), axis=1)
        known_a, known_b = (self.pieces.any_known(tf.where(in_b == i, ids, 0)) for i in (0, 1))
        return {"ids": ids, "readable": known_a & known_b, "truncated": truncated}

    def _token_inputs(self, tokens: Tokens, order: tf.Tensor) -> Batch:
        assert self.vocabulary is not None
        ids = self.vocabulary(tokens.values)
        known = tf.math.count_nonzero(ids > UNKNOWN, axis=1, dtype=tf.int32)
        # A row of padding alone is refused by cuDNN, and gives a vector of no length.
        ids = tf.maximum(ids, UNKNOWN * tf.one_hot(0, tf.shape(ids)[1], dtype=ids.dtype))
        ids_a, ids_b = _sides(ids, order)
        a, b = _sides(lexical.token_keys(tokens.values), order)
        return {
            "ids_a": ids_a,
            "ids_b": ids_b,
            "shared_a": tf.cast(lexical.found_in(a, b), tf.int32),
            "shared_b": tf.cast(lexical.found_in(b, a), tf.int32),
            "readable": tf.logical_and(*_sides(2 * known > tokens.lengths, order)),
        }


def make_sizes(job: Job, features: PairFeatures) -> PairSizes:
    if features.pieces is not None:
        return PairSizes(encoder=job.encoder, separator=features.pieces.separator)
    assert features.vocabulary is not None
    vectors = initial_vectors(job, features.preprocessor, features.vocabulary)
    return PairSizes(features.vocabulary.size, vectors)


def _fixed_order(tokens: Tokens) -> tf.Tensor:
    """[2, batch] row numbers: each pair's shorter text first, and on a tie, the lower hash."""
    joined = tf.strings.reduce_join(tokens.values, axis=1)
    ranks = tf.cast(tokens.lengths, tf.int64) * 2**40 + tf.strings.to_hash_bucket_fast(
        joined, 2**40
    )
    rank_a, rank_b = tf.split(ranks, 2)
    rows = tf.reshape(tf.range(tf.size(ranks)), [2, -1])
    return tf.where(rank_a <= rank_b, rows, rows[::-1])


def _sides(values: tf.Tensor, order: tf.Tensor) -> list[tf.Tensor]:
    return [tf.gather(values, order[0]), tf.gather(values, order[1])]
