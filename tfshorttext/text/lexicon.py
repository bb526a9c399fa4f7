"""Word lists that the graph reads from an asset file, so that they change without training."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import tensorflow as tf

from tfshorttext.errors import UserError
from tfshorttext.text.assets import asset_table, read_rows, write_rows
from tfshorttext.text.phrases import keys_of, phrase_keys
from tfshorttext.text.tokenizer import Tokenizer
from tfshorttext.text.tokens import Tokens

ASSET = "lexicons.tsv"
LONGEST_ENTRY = 32
MARKS_PER_TOKEN = 8

# A token's place in a run. Place 0 is padding.
BEGIN, INSIDE, END, SINGLE = 1, 2, 3, 4
PLACES = 4

_NUMBERS = 2**24


class WordLists:
    """Numbered lexicons. A line of their file is a phrase key, lexicon numbers and the word."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        # TensorFlow cannot read an empty file, so key 0, which is no word, always has a line.
        self._entries: dict[int, tuple[frozenset[int], str]] = {0: (frozenset(), "")}

    def keys(self, words: Sequence[str]) -> list[int]:
        """One key for all spellings of a word; 0 for one that no lexicon can hold."""
        return keys_of(words, self.tokenizer, LONGEST_ENTRY).tolist()

    def numbers(self, key: int) -> frozenset[int]:
        """The lexicons that list a word."""
        return self._entries.get(key, self._entries[0])[0]

    def words(self, number: int) -> list[str]:
        return [word for numbers, word in self._entries.values() if number in numbers]

    def add(self, number: int, words: Sequence[str]) -> int:
        """List `words` in one lexicon, and return how many it did not have."""
        added = 0
        for word, key in zip(words, self.keys(words), strict=True):
            if not key:
                longest = min(LONGEST_ENTRY, self.tokenizer.max_length)
                raise UserError(
                    f"A lexicon entry needs 1 to {longest} Han characters, words or symbols. "
                    f"Change or remove {word[:80]!r}."
                )
            if number not in self.numbers(key):
                self._entries[key] = self.numbers(key) | {number}, " ".join(word.split())
                added += 1
        return added

    def read(self, path: Path) -> None:
        for key, numbers, word in read_rows(path):
            self._entries[int(key)] = frozenset(map(int, numbers.split())), word

    def write(self, path: Path) -> None:
        entries = self._entries.items()
        write_rows(path, ((key, listing(numbers), word) for key, (numbers, word) in entries))


class Lexicons(tf.Module):
    """Gives [batch, length, run length]: the listing of each run of tokens, as `phrase_keys`."""

    def __init__(self, lists: WordLists, count: int) -> None:
        super().__init__()
        self.count = count
        self.table = asset_table(self, ASSET, lists.write)

    def __call__(self, tokens: Tokens) -> tf.Tensor:
        return self.table.lookup(phrase_keys(tokens, LONGEST_ENTRY, trimmed=True))


def listing(numbers: Iterable[int]) -> str:
    """The lexicons that list a phrase, as the table gives them."""
    return " ".join(map(str, sorted(numbers)))


def token_runs(tokens: Tokens, starts: tf.Tensor, ends: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """Which of [batch, ranges] are runs of whole tokens, and their cells in `phrase_keys`."""
    own_starts, own_ends = (
        tf.pad(
            tf.where(tokens.mask, edges, tf.int32.max), [[0, 0], [0, 1]], "CONSTANT", tf.int32.max
        )
        for edges in (tokens.starts, tokens.ends)
    )
    first = tf.searchsorted(own_ends, starts, "right")
    last = tf.searchsorted(own_starts, ends) - 1
    whole = tf.gather(own_starts, first, batch_dims=1) >= starts
    whole &= tf.gather(own_ends, tf.maximum(last, 0), batch_dims=1) <= ends
    at = tf.where(whole & (first <= last) & (last - first < LONGEST_ENTRY))
    run = tf.gather_nd(tf.stack([first, last - first], axis=2), at)
    return at, tf.concat([at[:, :1], tf.cast(run, tf.int64)], axis=1)


def outermost(matches: tf.Tensor) -> tf.Tensor:
    """The matches that lie inside no other: 西红柿炒鸡蛋, but not its 鸡蛋."""
    sizes = tf.range(1, tf.shape(matches)[2] + 1)
    longest = tf.reduce_max(tf.where(matches, sizes, 0), axis=2)
    positions = tf.range(tf.shape(matches)[1])
    reach = positions + longest
    earlier = tf.where(positions[:, None] > positions, reach[:, None, :], 0)
    inside = tf.reduce_max(earlier, axis=2) >= reach
    return (sizes == longest[..., None]) & ~inside[..., None]


def places(first: tf.Tensor, last: tf.Tensor) -> tf.Tensor:
    return tf.where(first, tf.where(last, SINGLE, BEGIN), tf.where(last, END, INSIDE))


def marks(listings: tf.Tensor, matches: tf.Tensor) -> tf.Tensor:
    """[batch, length, MARKS_PER_TOKEN] ids, `lexicon * PLACES + place`, padded with 0."""
    batch, length, _ = tf.unstack(tf.shape(matches, tf.int64))
    found = tf.where(matches)
    split = tf.raw_ops.StringSplitV2(input=tf.gather_nd(listings, found), sep=" ")
    # A word and a regex may both put a run in one lexicon, which counts once.
    pairs, _ = tf.unique(
        split.indices[:, 0] * _NUMBERS + tf.strings.to_number(split.values, tf.int64)
    )
    row, start, last = tf.unstack(tf.gather(found, pairs // _NUMBERS), axis=1)
    # One item for each token of each match in each lexicon.
    covered = tf.ragged.range(last + 1)
    match, offset = covered.value_rowids(), covered.values
    number = tf.gather(tf.cast(pairs % _NUMBERS, tf.int32), match)
    ids = number * PLACES + places(offset == 0, offset == tf.gather(last, match))
    cells = tf.gather(row * length + start, match) + offset
    order = tf.argsort(cells, stable=True)
    grouped = tf.RaggedTensor.from_value_rowids(
        tf.gather(ids, order), tf.gather(cells, order), batch * length, validate=False
    )
    dense = grouped.to_tensor(shape=[None, MARKS_PER_TOKEN])
    return tf.reshape(dense, [batch, length, MARKS_PER_TOKEN])
