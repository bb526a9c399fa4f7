"""What a pair's words say about it, apart from any network."""

import numpy as np
import tensorflow as tf

from tfshorttext.tasks.job import Job
from tfshorttext.tasks.similarity.network import matching
from tfshorttext.text.meaning.differences import lacks_content, weights
from tfshorttext.text.meaning.evidence import weigh
from tfshorttext.text.meaning.reading import Reader, Words, pair_keys
from tfshorttext.text.phrases import phrase_table
from tfshorttext.training.table import Batch

# The kinds of pair for which dev decides, one by one, how far the general score is trusted.
NEAR_COPY, REWORDED, UNFAMILIAR = PAIR_KINDS = range(3)

# The general score's weights, chosen on the tuning domains of benchmarks/meaning: for the lower and
# the higher coverage, the sentence encoder's likeness and the bias.
_WITH_LIKENESS, _WITHOUT_LIKENESS = (1.7, 2.1, 8.2, -2.9), (12.0, 4.0, -12.0)
# Above this likeness, a word that is replaced or added has not changed the meaning.
_SYNONYMOUS = 0.85
_UNFAMILIAR_SHARE, _REWORDED_SHARE = 0.4, 0.35
# Texts that share next to nothing, one of them with new words, are a match only if a sentence
# encoder says so, or if the training pairs that share as little often are.
_GUESSED_SHARE, _UNLINKED, _RARELY = 0.3, 0.25, 0.2
# How much else may differ beside a conflict. The widest is taken whose conflicts cost no more
# than this share of the training pairs, since some files call loosely related texts a match.
_REACHES, _TOLERATED_SHARE = (2.05, 1.65, 1.25, 0.85, 0.45), 0.001
_MOST_ROWS, _MOST_SWAPPED, _CHUNK = 50_000, 3, 256


class WordEvidence(tf.Module):
    """Learns which words the training pairs have, and which they use for each other.

    It gives the pair's `kind`, and what `conclusions` needs: whether it has a `conflict` or a
    `changed` word, how much of each text is `covered`, and `flags` for some kinds of difference.
    Texts that share next to nothing are `guessed` at if one has new words, and `vague` if one has
    no content word.
    """

    def __init__(self, job: Job, has_likeness: bool) -> None:
        super().__init__()
        self.reader = Reader(job.settings.text.max_length)
        step = len(job.train) // _MOST_ROWS + 1
        rows = job.train.rows[::step]
        read = tf.function(self._learnt, [tf.TensorSpec([None], tf.string)] * 2, autograph=False)
        words, swaps, conflicts, covered = [], [], [], []
        for start in range(0, len(rows), _CHUNK):
            chunk = rows[start : start + _CHUNK]
            own, pairs, at, found, most = read(
                [row.text for row in chunk], [row.text_b or "" for row in chunk]
            )
            words.append(own.numpy().ravel())
            swaps.append(pairs.numpy()[matching(chunk)[at.numpy()]])
            conflicts.append(found.numpy())
            covered.append(most.numpy())
        unlinked = matching(rows)[np.concatenate(covered) < _UNLINKED]
        rarely_match = unlinked.sum() <= _RARELY * len(unlinked)
        # An encoder with no sentence encoder beside it is the only judge of new words.
        self.refuses_guesses = (job.encoder is None or has_likeness) and bool(rarely_match)
        costs = np.where(matching(rows), 1, -1) @ np.concatenate(conflicts)
        cheap = np.compress(costs <= _TOLERATED_SHARE * len(rows), _REACHES)
        self.reach = float(max(cheap, default=_REACHES[-1]))
        keys, counts = np.unique(np.concatenate(words).astype(np.int64), return_counts=True)
        self.familiar, self.swaps = _set_of(keys[counts > 1]), _set_of(np.concatenate(swaps))

    def __call__(self, text_a: tf.Tensor, text_b: tf.Tensor) -> Batch:
        a, b = self.reader.pair(text_a, text_b)
        evidence, lone_a, lone_b = weigh(self.reader, a, b)
        swaps = pair_keys(lone_a, lone_b), pair_keys(lone_b, lone_a)
        known_swap = sum(tf.reduce_sum(self.swaps.lookup(keys), axis=(1, 2)) for keys in swaps) > 0
        lone = tf.concat([lone_a, lone_b], axis=1)
        new_word = tf.reduce_any((lone != 0) & ~self._is_familiar(lone), axis=1)
        # The network has learnt what the words that it knows add to a text.
        changed = evidence.replaced(0) & (evidence.in_place > 0) & ~known_swap
        changed |= tf.logical_or(*evidence.added()) & new_word

        covered = evidence.covered_a, evidence.covered_b
        unfamiliar = self._unfamiliar_share(a), self._unfamiliar_share(b)
        unlinked = (tf.maximum(*covered) < _UNLINKED) & self.refuses_guesses
        flags = [evidence.reversed, evidence.other_member, evidence.other_question]
        reworded = evidence.rewording + evidence.lone_a + evidence.lone_b
        size = tf.math.count_nonzero(tf.concat([a.key, b.key], axis=1), axis=1, dtype=tf.float32)
        kind = tf.where(reworded > _REWORDED_SHARE * size, REWORDED, NEAR_COPY)
        return {
            "covered": tf.stack([tf.minimum(*covered), tf.maximum(*covered)], axis=1),
            "flags": tf.stack(flags, axis=1),
            "conflict": evidence.conflict(self.reach),
            "changed": changed,
            "guessed": unlinked & (tf.maximum(*unfamiliar) > _GUESSED_SHARE),
            "vague": unlinked & (lacks_content(a) | lacks_content(b)),
            "kind": tf.where(tf.add(*unfamiliar) / 2 > _UNFAMILIAR_SHARE, UNFAMILIAR, kind),
        }

    def _learnt(self, text_a: tf.Tensor, text_b: tf.Tensor) -> tuple[tf.Tensor, ...]:
        """All words, the keys and rows of swapped ones, each reach's conflicts, and coverage."""
        a, b = self.reader.pair(text_a, text_b)
        evidence, lone_a, lone_b = weigh(self.reader, a, b)
        few = evidence.lone_a + evidence.lone_b <= _MOST_SWAPPED
        at = tf.where(few[:, None, None] & (lone_a != 0)[:, :, None] & (lone_b != 0)[:, None])
        swaps = tf.gather_nd(pair_keys(lone_a, lone_b), at)
        most = tf.maximum(evidence.covered_a, evidence.covered_b)
        conflicts = tf.stack([evidence.conflict(reach) for reach in _REACHES], axis=1)
        return tf.concat([a.key, b.key], axis=1), swaps, at[:, 0], conflicts, most

    def _is_familiar(self, keys: tf.Tensor) -> tf.Tensor:
        return self.familiar.lookup(tf.cast(keys, tf.int64)) > 0

    def _unfamiliar_share(self, words: Words) -> tf.Tensor:
        weight = weights(words)
        new = tf.where(self._is_familiar(words.key), 0.0, weight)
        return tf.math.divide_no_nan(tf.reduce_sum(new, axis=1), tf.reduce_sum(weight, axis=1))


def conclusions(words: Batch, likeness: tf.Tensor | None) -> Batch:
    """From what `WordEvidence` found: `clues` to be weighed on dev, whether the pair `differs`
    whatever the network says, and a `general` score that needs no training."""
    measures, changed = words["covered"], words["changed"]
    if likeness is not None:
        measures = tf.concat([measures, likeness[:, None]], axis=1)
        # A sentence encoder finds all such texts as 你好 and 再见 somewhat alike.
        changed = (changed | words["vague"]) & (likeness < _SYNONYMOUS)
    *slopes, bias = _WITHOUT_LIKENESS if likeness is None else _WITH_LIKENESS
    general = tf.sigmoid(tf.reduce_sum(measures * slopes, axis=1) + bias)
    return {
        "clues": tf.concat([measures - 0.5, -words["flags"]], axis=1),
        "differs": words["conflict"] | changed | (words["guessed"] & (general < 0.5)),
        "general": general,
    }


def _set_of(keys: np.ndarray) -> tf.lookup.StaticHashTable:
    return phrase_table(keys, np.ones(len(keys), np.int32), 0)
