"""How alike two texts look, as TensorFlow ops.

A text is a row of keys, `(batch, length)`, with zeros after its end. The two sides may differ in
length. Every similarity is symmetric, lies in [0, 1], and is 0 when a side is empty.
"""

import tensorflow as tf

_KEYS = 2**62


def token_keys(tokens: tf.Tensor) -> tf.Tensor:
    """Hashes of string tokens padded with "". Unlike ids, they tell unknown tokens apart."""
    keys = tf.strings.to_hash_bucket_fast(tokens, _KEYS) + 1
    return tf.where(tf.equal(tokens, ""), tf.zeros_like(keys), keys)


def found_in(a: tf.Tensor, b: tf.Tensor) -> tf.Tensor:
    """Whether each token of `a` is also somewhere in `b`."""
    return tf.reduce_any(_same_token(a, b), axis=-1)


def ngram_similarity(a: tf.Tensor, b: tf.Tensor, n: int = 3) -> tf.Tensor:
    """The longest common substring of n-grams at the same position, as a share of their length.

    The sum is divided by the mean number of n-grams. A text shorter than `n` is one n-gram.
    """
    width = tf.reduce_max([tf.shape(a)[1], tf.shape(b)[1], n])
    grams_a, grams_b = _ngrams(a, n, width), _ngrams(b, n, width)
    common = _longest_common_substring(grams_a, grams_b, n)
    shares = tf.math.divide_no_nan(common, tf.maximum(_length(grams_a), _length(grams_b)))
    mean_count = (_length(grams_a[:, :, 0]) + _length(grams_b[:, :, 0])) / 2
    return tf.math.divide_no_nan(tf.reduce_sum(shares, axis=1), mean_count)


def edit_similarity(a: tf.Tensor, b: tf.Tensor) -> tf.Tensor:
    """One minus the Levenshtein distance over the longer length."""
    distance = tf.edit_distance(tf.sparse.from_dense(a), tf.sparse.from_dense(b), normalize=False)
    longer = tf.maximum(_length(a), _length(b))
    return tf.math.divide_no_nan(longer - tf.reshape(distance, [-1]), longer)


def jaccard_similarity(a: tf.Tensor, b: tf.Tensor) -> tf.Tensor:
    """The share of all distinct tokens that both texts have."""
    distinct_a, distinct_b = first_occurrences(a), first_occurrences(b)
    shared = _length(distinct_a & found_in(a, b))
    return tf.math.divide_no_nan(shared, _length(distinct_a) + _length(distinct_b) - shared)


def _length(keys: tf.Tensor) -> tf.Tensor:
    return tf.math.count_nonzero(keys, axis=-1, dtype=tf.float32)


def _same_token(a: tf.Tensor, b: tf.Tensor) -> tf.Tensor:
    return tf.equal(a[..., :, None], b[..., None, :]) & tf.not_equal(a, 0)[..., :, None]


def first_occurrences(keys: tf.Tensor) -> tf.Tensor:
    positions = tf.range(tf.shape(keys)[1])
    earlier = positions[None, :] < positions[:, None]
    return tf.not_equal(keys, 0) & ~tf.reduce_any(_same_token(keys, keys) & earlier, axis=-1)


def _ngrams(keys: tf.Tensor, n: int, width: tf.Tensor) -> tf.Tensor:
    """`(batch, width - n + 1, n)`, with zeros for the windows that run past the text's end."""
    keys = tf.pad(keys, [[0, 0], [0, width - tf.shape(keys)[1]]])
    starts = tf.range(width - n + 1)
    grams = tf.gather(keys, starts[:, None] + tf.range(n), axis=1)
    kept = tf.not_equal(grams[:, :, -1], 0) | tf.equal(starts, 0)
    return grams * tf.cast(kept, grams.dtype)[:, :, None]


def _longest_common_substring(a: tf.Tensor, b: tf.Tensor, n: int) -> tf.Tensor:
    same = runs = _same_token(a, b)
    has_run = []
    for length in range(1, n + 1):
        has_run.append(tf.reduce_any(runs, axis=(-2, -1)))
        runs = runs[..., :-1, :-1] & same[..., length:, length:]
    return _length(tf.stack(has_run, axis=-1))
