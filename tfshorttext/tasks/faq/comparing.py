"""Compare a message with each of its candidates, word by word and with a pair model."""

from typing import Any

import tensorflow as tf

from tfshorttext.export.runner import DEFAULT_SIGNATURE
from tfshorttext.tasks.faq.chunks import in_chunks
from tfshorttext.tasks.faq.reranking import SEMANTIC
from tfshorttext.tasks.faq.retrieval import Candidates, Retriever
from tfshorttext.text.meaning.differences import weights
from tfshorttext.text.meaning.evidence import Evidence, weigh
from tfshorttext.text.meaning.reading import Reader, Words
from tfshorttext.training.table import Batch

_PAIRS_OF_WORDS, _PAIRS_FOR_A_MODEL = 128, 32
_CONFLICT_REACH = 2.05
# A message may reword this many other words, and still count as its candidate with one replaced.
_REWORDING = 2
# At this cosine, the encoder vouches for a word that is replaced or added.
_SYNONYMOUS = 0.96
# A message is often shorter than its entry, so a word that it leaves out is the weaker sign.
_CERTAIN, _LIKELY, _POSSIBLE = 0.97, 0.85, 0.5


class Comparer:
    """Finds the candidates, and adds to their evidence and their doubts."""

    def __init__(self, reader: Reader, matcher: Any, has_encoder: bool) -> None:
        self.reader, self.matcher, self.has_encoder = reader, matcher, has_encoder

    def __call__(self, source: Retriever, text: tf.Tensor, message: Batch) -> Candidates:
        found = source(message)
        words = self._weigh(source, message["words"], found.entries)
        evidence = [found.evidence, tf.stack([words.covered_a, words.covered_b], axis=2)]
        if self.matcher is not None:
            evidence.append(self._pair_scores(text, found.questions) - 0.5)
        doubts = self._doubts(words, message, found.evidence[..., SEMANTIC])
        return found._replace(evidence=tf.concat(evidence, axis=2), doubts=doubts)

    def _doubts(self, words: Evidence, message: Batch, cosines: tf.Tensor) -> tf.Tensor:
        vouched = (cosines >= _SYNONYMOUS) & self.has_encoder
        added, left_out = (own & ~vouched for own in words.added())
        # 你是谁 has no content word, so it cannot ask 运费谁来承担, whatever the encoder finds.
        vague = tf.reduce_max(weights(Words.unpack(message["words"])), axis=1, keepdims=True) < 1
        left_out_all = vague & (words.lone_b > 0)
        doubts = (
            tf.where(words.conflict(_CONFLICT_REACH), _CERTAIN, 0.0),
            tf.where(words.replaced(_REWORDING) & ~vouched, _CERTAIN, 0.0),
            tf.where(added | left_out_all, _LIKELY, tf.where(left_out, _POSSIBLE, 0.0)),
        )
        return tf.stack(doubts, axis=2)

    def _weigh(self, source: Retriever, words: tf.Tensor, entries: tf.Tensor) -> Evidence:
        batch, count = tf.unstack(tf.shape(entries))
        lengths = tf.math.count_nonzero(words[..., 0], axis=1, dtype=tf.int32)
        stored = source.words(tf.reshape(entries, [-1]))

        def compare(pairs: tf.Tensor) -> tf.Tensor:
            rows = pairs // count
            ours = tf.gather(words[:, : tf.reduce_max(tf.gather(lengths, rows)) + 1], rows)
            sides = Words.unpack(ours), Words.unpack(stored(pairs))
            return tf.stack(weigh(self.reader, *sides)[0], axis=1)

        width = len(Evidence._fields)
        packed = in_chunks(compare, tf.repeat(lengths, count), _PAIRS_OF_WORDS, width)
        return Evidence(*tf.unstack(tf.reshape(packed, [batch, count, width]), axis=2))

    def _pair_scores(self, text: tf.Tensor, questions: tf.Tensor) -> tf.Tensor:
        batch, count = tf.unstack(tf.shape(questions))
        stored, match = tf.reshape(questions, [-1]), self.matcher.signatures[DEFAULT_SIGNATURE]

        def score(pairs: tf.Tensor) -> tf.Tensor:
            texts = {"text_a": tf.gather(text, pairs // count), "text_b": tf.gather(stored, pairs)}
            return match(**texts)["score"][:, None]

        lengths = tf.maximum(tf.strings.length(text)[:, None], tf.strings.length(questions))
        scores = in_chunks(score, tf.reshape(lengths, [-1]), _PAIRS_FOR_A_MODEL, 1)
        return tf.reshape(scores, [batch, count, 1])
