"""Compare a message with each of its candidates, word by word and with a pair model."""

from typing import Any

import tensorflow as tf

from tfshorttext.export.chunks import by_length
from tfshorttext.export.runner import DEFAULT_SIGNATURE
from tfshorttext.tasks.faq.retrieval import Candidates, Retriever
from tfshorttext.text.meaning.differences import lacks_content
from tfshorttext.text.meaning.evidence import Evidence, weigh
from tfshorttext.text.meaning.reading import Reader, Words
from tfshorttext.training.table import Batch

_PAIRS_OF_WORDS, _PAIRS_FOR_A_MODEL = 128, 32
_CONFLICT_REACH = 2.05
_CERTAIN, _LIKELY = 0.97, 0.85


class Comparer:
    """Finds the candidates, and adds to their evidence and their doubts."""

    def __init__(self, reader: Reader, matcher: Any) -> None:
        self.reader, self.matcher = reader, matcher

    def __call__(self, source: Retriever, text: tf.Tensor, message: Batch) -> Candidates:
        found = source(message)
        words = self._weigh(source, message["words"], found.entries)
        evidence = [found.evidence, _signs(words)]
        if self.matcher is not None:
            evidence.append(self._pair_scores(text, found.questions) - 0.5)
        evidence.append(tf.ones_like(found.evidence[..., :1]))
        return found._replace(evidence=tf.concat(evidence, axis=2), doubts=_doubts(words, message))

    def _weigh(self, source: Retriever, words: tf.Tensor, entries: tf.Tensor) -> Evidence:
        batch, count = tf.unstack(tf.shape(entries))
        lengths = tf.math.count_nonzero(words[..., 0], axis=1, dtype=tf.int32)
        stored = source.words(tf.reshape(entries, [-1]))

        def compare(pairs: tf.Tensor, longest: tf.Tensor) -> tf.Tensor:
            ours = tf.gather(words[:, : longest + 1], pairs // count)
            sides = Words.unpack(ours), Words.unpack(stored(pairs))
            return tf.stack(weigh(self.reader, *sides)[0], axis=1)

        width = len(Evidence._fields)
        blank = tf.zeros([0, width])
        packed = by_length(compare, tf.repeat(lengths, count), blank, lambda _: _PAIRS_OF_WORDS)
        return Evidence(*tf.unstack(tf.reshape(packed, [batch, count, width]), axis=2))

    def _pair_scores(self, text: tf.Tensor, questions: tf.Tensor) -> tf.Tensor:
        batch, count = tf.unstack(tf.shape(questions))
        stored, match = tf.reshape(questions, [-1]), self.matcher.signatures[DEFAULT_SIGNATURE]

        def score(pairs: tf.Tensor, _: tf.Tensor) -> tf.Tensor:
            texts = {"text_a": tf.gather(text, pairs // count), "text_b": tf.gather(stored, pairs)}
            return match(**texts)["score"][:, None]

        lengths = tf.maximum(tf.strings.length(text)[:, None], tf.strings.length(questions))
        lengths, blank = tf.reshape(lengths, [-1]), tf.zeros([0, 1])
        scores = by_length(score, lengths, blank, lambda _: _PAIRS_FOR_A_MODEL)
        return tf.reshape(scores, [batch, count, 1])


def _signs(words: Evidence) -> tf.Tensor:
    """The evidence from words, in the order of weights.py."""
    # A word that only one text has says less, the more the rest is put in other words too.
    alike = 1 / (1 + words.recast / 2)
    added, left_out = tf.sign(words.lone_a), tf.sign(words.lone_b)
    one_for_one = tf.cast(_one_for_one(words), tf.float32)
    covered = words.covered_a * words.covered_b
    signs = (
        words.covered_a,
        words.covered_b,
        covered,
        tf.math.log1p(words.synonyms),
        tf.where(words.conflict(_CONFLICT_REACH), 0.0, covered**4),
        words.other_member,
        words.other_question,
        *(alike * own for own in (added, left_out, added * left_out, one_for_one)),
    )
    return tf.stack(signs, axis=2)


def _one_for_one(words: Evidence) -> tf.Tensor:
    return words.lone_a * words.lone_b * words.comparable == 1


def _doubts(words: Evidence, message: Batch) -> tf.Tensor:
    """The differences that no other evidence outweighs."""
    replaced = words._replace(rewording=words.recast).replaced(0)
    replaced |= _one_for_one(words) & (words.recast <= 1)
    # 你是谁 has no content word, so it cannot ask 运费谁来承担, whatever the encoder finds.
    vague = lacks_content(Words.unpack(message["words"]))[:, None]
    doubts = (
        tf.where(words.conflict(_CONFLICT_REACH), _CERTAIN, 0.0),
        tf.where(replaced, _CERTAIN, 0.0),
        tf.where(words.added()[0] | vague & (words.lone_b > 0), _LIKELY, 0.0),
    )
    return tf.stack(doubts, axis=2)
