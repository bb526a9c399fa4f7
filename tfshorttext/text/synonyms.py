"""Words' canonical values, which the graph reads from an asset file."""

import json
from pathlib import Path
from typing import NamedTuple

import tensorflow as tf

from tfshorttext.text.assets import asset_table, read_rows, write_rows
from tfshorttext.text.lexicon import LONGEST_ENTRY, token_runs
from tfshorttext.text.phrases import phrase_keys
from tfshorttext.text.tokens import Tokens

ASSET = "synonyms.tsv"
# In place of a lexicon's number.
EVERY_SLOT = -1


class Synonym(NamedTuple):
    canonical: str
    word: str
    lexicon: str
    # Whether it came after training.
    added: bool = False


class SynonymList:
    """A line of its file is a key, from the word's and its lexicon's, and a `Synonym`."""

    def __init__(self) -> None:
        self.by_key: dict[int, Synonym] = {}

    def add(self, phrase_key: int, number: int, synonym: Synonym) -> bool:
        """Set a word's canonical value in one lexicon, and return whether that changed it."""
        key = phrase_key ^ number
        canonical, word = (" ".join(text.split()) for text in synonym[:2])
        before = self.by_key.get(key)
        self.by_key[key] = synonym._replace(canonical=canonical, word=word)
        return before is None or before.canonical != canonical

    def read(self, path: Path) -> None:
        for key, canonical, word, lexicon, added in read_rows(path)[1:]:
            self.by_key[int(key)] = Synonym(canonical, word, json.loads(lexicon), added == "True")

    def write(self, path: Path) -> None:
        # TensorFlow cannot read an empty file, so key 0, which is no word, always has a line.
        own = ({0: Synonym("", "", "")} | self.by_key).items()
        write_rows(path, ((k, s.canonical, s.word, json.dumps(s.lexicon), s.added) for k, s in own))


class Synonyms(tf.Module):
    def __init__(self, synonyms: SynonymList) -> None:
        super().__init__()
        self.table = asset_table(self, ASSET, synonyms.write)

    def exist(self) -> tf.Tensor:
        return self.table.size() > 1

    def __call__(
        self, tokens: Tokens, starts: tf.Tensor, ends: tf.Tensor, lexicons: tf.Tensor
    ) -> tf.Tensor:
        """Each span's value in the first of its `lexicons` that has one, or else ""."""
        at, cells = token_runs(tokens, starts, ends)
        keys = tf.gather_nd(phrase_keys(tokens, LONGEST_ENTRY), cells)
        found = self.table.lookup(tf.bitwise.bitwise_xor(keys[:, None], tf.gather_nd(lexicons, at)))
        # Among equals, `argmax` may pick any, so earlier lexicons get higher ranks.
        first = tf.argmax(tf.where(found != "", tf.range(tf.shape(found)[1], 0, -1), 0), axis=1)
        chosen = tf.gather(found, first, batch_dims=1)
        return tf.tensor_scatter_nd_update(tf.fill(tf.shape(starts), ""), at, chosen)
