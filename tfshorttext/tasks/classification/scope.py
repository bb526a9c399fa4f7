"""The signs that a message is of the kind that a classifier was trained on.

Softmax alone is often sure of itself far from any example, so the signs also compare the message
with the training rows and with everyday messages on other topics.
"""

from typing import Any, NamedTuple

import numpy as np
import tensorflow as tf
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

from tfshorttext.tasks.classification.counting import count_ids, rarities, unit_rows
from tfshorttext.training.inference import Arrays
from tfshorttext.training.table import Batch

SIGNS = ("strength", "margin", "closeness", "topic", "phrasing", "known", "wording", "subject")

# An everyday message is dropped if it is nearer to a training row than this share of the
# training rows are to another, or than this cosine. At least half of them are kept.
_NEAR_SHARE, _NEAR = 0.25, 0.5
_PRIOR_COUNT = 0.3


class Reference(NamedTuple):
    """What messages are compared with. `own` and `everyday` hold `features` and `words`."""

    # In-scope training rows, or a sample of them, with their labels.
    own: Arrays
    gold: np.ndarray
    # [rows, word ids], for every in-scope training row.
    own_counts: sparse.csr_array
    everyday: Arrays
    general: np.ndarray
    # Whether the features are an untuned encoder's, and so tell of any topic.
    untuned: bool = False


class Scope(tf.Module):
    def __init__(self, in_scope: np.ndarray, reference: Reference) -> None:
        super().__init__()
        own, gold, counts, everyday, general, untuned = reference
        self.in_scope = in_scope
        self.centre = own["features"].mean(axis=0)
        inside, outside = (normalize(part["features"] - self.centre) for part in (own, everyday))
        rarity = rarities(counts)
        inside_words, outside_words = (count_ids(p["words"], len(general)) for p in (own, everyday))
        views = [(unit_rows(inside_words, rarity), unit_rows(outside_words, rarity))]
        far = far_flags([*views, (inside, outside)] if untuned else views)

        centroids = np.zeros((len(in_scope), len(self.centre)), np.float32)
        np.add.at(centroids, gold, inside)
        self.centroids = tf.constant(normalize(centroids))
        self.topic, self.topic_bias = _plane(
            *(normalize(part) for part in (own["features"], everyday["features"][far]))
        )
        seen = counts.sum(axis=0)
        wording = _log_ratios(seen, outside_words[far].sum(axis=0), general)
        phrasing, self.phrasing_bias = _plane(unit_rows(counts, rarity), views[0][1][far])
        columns = rarity**2 * (seen > 0), rarity**2, rarity * phrasing, wording, np.sign(rarity)
        subject = _subject(seen, outside_words.sum(axis=0), general)
        by_word = np.stack([*columns, *subject], axis=1)
        self.by_word = tf.Variable(by_word.astype(np.float32), trainable=False)

    def __call__(self, outputs: Batch) -> tf.Tensor:
        """[batch, SIGNS], for the best in-scope label. Each is higher for a better fit."""
        logits, features = outputs["logits"], outputs["features"]
        best = best_in_scope(logits, self.in_scope)
        top = pick(logits, best)
        others = tf.where(tf.range(len(self.in_scope)) == best[:, None], -1e4, logits)
        strength = top - tf.reduce_mean(logits, axis=1)
        direction = tf.math.l2_normalize(features - self.centre, axis=1)
        known, total, phrasing, wording, count, subject, content = tf.unstack(
            tf.reduce_sum(tf.gather(self.by_word, outputs["words"]), axis=(1, 2)), axis=1
        )
        signs = [
            strength,
            tf.minimum(top - tf.reduce_logsumexp(others, axis=1), 2 * tf.abs(strength)),
            tf.reduce_sum(direction * tf.gather(self.centroids, best), axis=1),
            tf.reduce_sum(tf.math.l2_normalize(features, axis=1) * self.topic, 1) + self.topic_bias,
            phrasing * tf.math.rsqrt(total + 1) + self.phrasing_bias,
            tf.math.divide_no_nan(known, total),
            tf.math.divide_no_nan(wording, count),
            subject / (content + 0.5),
        ]
        return tf.stack(signs, axis=1)

    def evidence(self, outputs: Arrays) -> Arrays:
        """Held-out rows' `logits` and `signs`, and their signs had their label not existed."""
        batch = {name: tf.constant(outputs[name]) for name in ("logits", "features", "words")}
        without = outputs["logits"].copy()
        best = best_in_scope(batch["logits"], self.in_scope).numpy()
        without[np.arange(len(best)), best] = without.min(axis=1) - 1e-3
        strays = self(batch | {"logits": tf.constant(without)}).numpy()
        return {"logits": outputs["logits"], "signs": self(batch).numpy(), "stray_signs": strays}


def best_in_scope(scores: tf.Tensor, in_scope: np.ndarray) -> tf.Tensor:
    return tf.argmax(tf.where(in_scope, scores, -1e30), axis=1, output_type=tf.int32)


def pick(scores: tf.Tensor, index: tf.Tensor) -> tf.Tensor:
    return tf.raw_ops.GatherV2(params=scores, indices=index, axis=1, batch_dims=1)


def far_flags(views: list[tuple[Any, Any]]) -> np.ndarray:
    """Flags for the everyday messages that are not on the user's own topics.

    Each view holds unit vectors of the user's rows, and of the everyday messages.
    """
    among = np.mean([cosine_similarity(inside) for inside, _ in views], axis=0)
    np.fill_diagonal(among, 0)
    nearest = np.mean([cosine_similarity(*view) for view in views], axis=0).max(axis=0)
    limit = min(np.quantile(among.max(axis=1), _NEAR_SHARE), _NEAR)
    return nearest <= max(limit, np.median(nearest))


def _plane(inside: Any, outside: Any) -> tuple[np.ndarray, float]:
    """A linear score that is near 1 for the user's rows, and near -1 for everyday messages."""
    sizes = inside.shape[0], outside.shape[0]
    rows = (sparse.vstack if sparse.issparse(inside) else np.vstack)([inside, outside])
    spread = 1 - np.sum(np.square(rows.mean(axis=0)))
    weights = np.repeat([min(sizes[1] / sizes[0], 1), 1], sizes)
    plane = Ridge(alpha=max(spread, 1e-3), tol=1e-3).fit(
        rows, np.repeat([1.0, -1.0], sizes), weights
    )
    return plane.coef_.astype(np.float32), float(plane.intercept_)


def _log_ratios(own: np.ndarray, everyday: np.ndarray, general: np.ndarray) -> np.ndarray:
    """How much commoner each word is in the training text than in other text."""
    shares = [part / part.sum() for part in (everyday, general) if part.any()]
    expected = own.sum() * np.mean(shares, axis=0)
    return np.log((own + _PRIOR_COUNT) / (expected + _PRIOR_COUNT))


def _subject(own: np.ndarray, everyday: np.ndarray, general: np.ndarray) -> list[np.ndarray]:
    """Each word's weighted log ratio, and its weight: 手机 names a subject, and 多少钱 does not.

    Words that everyday messages share are the frame of a question, and those near the user's own
    show the frames best. Two Chinese characters that form no dictionary word are only neighbours.
    """
    is_word = general > 0 if general.any() else np.arange(len(general)) > 0
    weights = is_word / (1 + everyday) ** 2
    return [weights * _log_ratios(own, everyday, general), weights]
