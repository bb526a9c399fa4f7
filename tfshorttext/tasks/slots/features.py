"""From tokens to a tagger's inputs."""

from collections import Counter, defaultdict

import tensorflow as tf

from tfshorttext.tasks.front_ends import make_pieces
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.slots.other_numbers import NUMERALS
from tfshorttext.tasks.slots.values import SlotValues
from tfshorttext.tasks.teaching import sorted_labels
from tfshorttext.text.branches import seldom
from tfshorttext.text.characters import has_han
from tfshorttext.text.emoji import emoji_in, is_emoji
from tfshorttext.text.lexicon import BEGIN, PLACES, SINGLE, Lexicons, marks, outermost, places
from tfshorttext.text.preprocessor import Preprocessor
from tfshorttext.text.regexes import Regexes
from tfshorttext.text.tokenizer import BYTES_PER_TOKEN
from tfshorttext.text.tokens import Tokens, compact, shift_left
from tfshorttext.text.vocabulary import Vocabulary
from tfshorttext.text.word_classes import WordClasses
from tfshorttext.training.table import Batch

_CHUNK = 2048
# A bigram must occur once in this many rows, or their table would outgrow the rest of the model.
_ROWS_A_BIGRAM = 5000


class Features(tf.Module):
    """In a cascade, both taggers read these, and the `first` stage sets the vocabularies."""

    def __init__(
        self, job: Job, preprocessor: Preprocessor, values: SlotValues, first: Job | None = None
    ) -> None:
        super().__init__()
        self.pieces, job = make_pieces(job), first or job
        self.tokenizer, self.segmenter = preprocessor.tokenizer, preprocessor.segmenter
        self.lexicons = self.regexes = None
        if job.settings.task.use_lexicons:
            self.lexicons = Lexicons(values.entries.words, len(values.names))
            max_bytes = self.tokenizer.max_length * BYTES_PER_TOKEN
            self.regexes = Regexes(values.entries.regexes, max_bytes)
        self.own_emoji = emoji_in(text for own in values.by_slot.values() for text in own)
        has_classes = "classes" in job.settings.model.read_features
        self.classes = WordClasses(preprocessor.han) if has_classes else None
        self.intents = Vocabulary(sorted_labels(job.train))
        self.vocabularies = self._count(job, values)

    def read(self, text: tf.Tensor) -> tuple[Tokens, tf.Tensor]:
        """The tokens without emoji, and flags for those that followed one.

        An emoji stays if a training value has it, or if it is part of a listed word.
        """
        tokens = self.tokenizer(text)
        emoji = is_emoji(tokens, self.own_emoji)

        def without_emoji() -> tuple[Tokens, tf.Tensor]:
            dropped = emoji
            if self.lexicons is not None:
                listings = self.lexicons(tokens)
                dropped &= marks(listings, listings != "")[..., 0] == 0
            follows = tf.pad(dropped, [[0, 0], [1, 0]])[:, :-1]
            return tokens.keep(~dropped), compact(follows, tokens.mask & ~dropped)

        return seldom(tf.reduce_any(emoji), without_emoji, (tokens, emoji))

    def __call__(self, text: tf.Tensor, tokens: Tokens, listings: tf.Tensor | None = None) -> Batch:
        """Every input but the intent. `listings` stand in for the lexicons' words."""
        return self.of_tokens(text, tokens, listings) | self.of_pieces(text, tokens)

    def of_tokens(
        self, text: tf.Tensor, tokens: Tokens, listings: tf.Tensor | None = None
    ) -> Batch:
        features = self._describe(text, tokens, listings)
        for kind, vocabulary in self.vocabularies.items():
            features[kind] = vocabulary(features[kind])
        return features | {"truncated": tokens.truncated}

    def of_pieces(self, text: tf.Tensor, tokens: Tokens) -> Batch:
        """The inputs that only an encoder reads."""
        if self.pieces is None:
            return {}
        ids, firsts, truncated = self.pieces.aligned(text, tokens)
        return {"ids_pieces": ids, "firsts": firsts, "truncated": truncated}

    def _describe(
        self, text: tf.Tensor, tokens: Tokens, listings: tf.Tensor | None = None
    ) -> Batch:
        """The features, with strings in place of ids."""
        features = {"ids": tokens.values, "bigrams": _bigrams(tokens)}
        features["spellings"] = _spellings(tokens)
        matches = None
        if self.lexicons is not None and self.regexes is not None:
            listings = self.lexicons(tokens) if listings is None else listings
            listings = self.regexes(text, tokens, listings)
            matches = outermost(tf.strings.length(listings) > 0)
            found, last = marks(listings, matches), self.lexicons.count * PLACES
            features["marks"] = tf.where(found > last, 0, found)
            features["added_marks"] = tf.maximum(found - last, 0)
        if self.segmenter is not None:
            begins = self.segmenter(tokens, matches)
            word = tf.maximum(tf.cumsum(tf.cast(begins, tf.int32), axis=1) - 1, 0)
            words = tf.gather(tokens.merge(begins).values, word, batch_dims=1)
            ends = ~shift_left(tokens.mask & ~begins)
            features["words"] = tf.where(tokens.mask, words, "")
            features["boundaries"] = tf.where(tokens.mask, places(begins, ends), 0)
        if self.classes is not None:
            features["classes"] = self.classes(features["words"])
        return features

    def _count(self, job: Job, values: SlotValues) -> dict[str, Vocabulary]:
        counts: dict[str, Counter[bytes]] = defaultdict(Counter)
        for start in range(0, len(job.texts), _CHUNK):
            texts = tf.constant(job.texts[start : start + _CHUNK])
            tokens, _ = self.read(texts)
            features = self._describe(texts, tokens)
            counted = dict.fromkeys(("ids", "bigrams", "spellings"), tokens.mask)
            if "words" in features:
                counted["words"] = (features["boundaries"] == BEGIN) | (
                    features["boundaries"] == SINGLE
                )
            for kind, wanted in counted.items():
                counts[kind].update(features[kind].numpy()[wanted.numpy()].ravel())
        if values.numeric and job.settings.task.vary_values and has_han(job.texts):
            # Varied rows have numerals that the training rows may lack.
            counts["ids"].update({token.encode(): len(job.texts) for token in NUMERALS})
        text, vocabularies = job.settings.text, {}
        for kind, found in counts.items():
            # A bigram or word seen once would only let the tagger memorise its row.
            least = max(text.min_count, 1 if kind == "ids" else 2)
            if kind == "bigrams":
                least = max(least, len(job.texts) // _ROWS_A_BIGRAM)
            common = found.most_common(text.max_vocabulary)
            vocabularies[kind] = Vocabulary([w.decode() for w, count in common if count >= least])
        return vocabularies


def _bigrams(tokens: Tokens) -> tf.Tensor:
    padded = tf.pad(tokens.values, [[0, 0], [1, 1]], constant_values="")
    pairs = tf.strings.join([padded[:, :-1], padded[:, 1:]], " ")
    return tf.where(tokens.mask[..., None], tf.stack([pairs[:, :-1], pairs[:, 1:]], axis=2), "")


def _spellings(tokens: Tokens) -> tf.Tensor:
    """A token's shape, such as `a000` for G102, and its first and last three characters."""
    # Regular expressions are slow, and a batch has few distinct tokens.
    distinct, index = tf.unique(tf.reshape(tokens.values, [-1]))
    word = tf.strings.regex_replace(distinct, r"\p{Han}", "汉")
    shape = tf.strings.regex_replace(word, r"[\p{Ll}\p{Lu}]", "a")
    shape = tf.strings.regex_replace(shape, r"\d", "0")
    last = tf.maximum(tf.strings.length(word, "UTF8_CHAR") - 3, 0)
    spellings = [
        tf.strings.substr(shape, 0, 5, "UTF8_CHAR"),
        "<" + tf.strings.substr(word, 0, 3, "UTF8_CHAR"),
        tf.strings.substr(word, last, tf.fill(tf.shape(last), 3), "UTF8_CHAR") + ">",
    ]
    spellings = tf.where(distinct[:, None] == "", "", tf.stack(spellings, axis=1))
    return tf.gather(spellings, tf.reshape(index, tf.shape(tokens.values)))
