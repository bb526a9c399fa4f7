"""Training rows with other slot values.

A lexicon built from the training rows lists every one of their values, so a tagger trained on
them as they are finds nothing that is not listed, and never meets a listed word that is new to it.
"""

import random
import string
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from tfshorttext.data.examples import Example, Span
from tfshorttext.tasks.slots.other_numbers import other_number
from tfshorttext.tasks.slots.values import SlotValues, Value
from tfshorttext.text.characters import is_han
from tfshorttext.text.segmenter import jieba_columns

# Shares of rows.
_NEW_WORDS, _FILLER, _DECOY, _WRONG_INTENT = 0.15, 0.2, 0.1, 0.15
# Shares of values.
_UNSEEN, _SWAPPED, _UNLISTED, _OTHER_NUMBER = 0.1, 0.2, 0.1, 0.3
# A count in jieba's dictionary that about 4,000 words reach.
_COMMON = 1700


class Listed(NamedTuple):
    """Says which lexicons list `text[start:end]`, whatever they really hold."""

    start: int
    end: int
    lexicons: frozenset[int]


class Varied(NamedTuple):
    row: Example
    listed: tuple[Listed, ...] = ()


class Variation:
    def __init__(
        self, rows: list[Example], values: SlotValues, words: list[str], seed: int
    ) -> None:
        self.rows, self.values, self.random = rows, values, random.Random(seed)
        self.choices = {slot: list(own.values()) for slot, own in values.by_slot.items()}
        self.tokens = {s: [t for v in own for t in v.tokens] for s, own in self.choices.items()}
        self.words = {
            han: [w for w in words if w.isalpha() and is_han(w[0]) == han] for han in (True, False)
        }
        self.fillers = _fillers()
        # Good-Turing: values seen once tell how often the next one will be unseen.
        total = dict.fromkeys(self.choices, 1)
        for span in (span for row in rows for span in row.spans):
            total[span.name] += 1
        self.openness = {
            s: sum(v.unique for v in own) / total[s] for s, own in self.choices.items()
        }

    def __call__(self, row: Example) -> Varied:
        if self._chance(_FILLER):
            row = self._with_filler(row)
        text, copied, spans, listed = "", 0, [], []
        new_words = self._chance(_NEW_WORDS)
        for span in row.spans:
            value = self.values.by_slot[span.name][row.text[span.start : span.end]]
            written, lexicons = self._vary(span.name, value, new_words, row.text)
            text += row.text[copied : span.start]
            spans.append(Span(span.name, len(text), len(text) + len(written), span.role))
            listed.append(Listed(len(text), len(text) + len(written), lexicons))
            text, copied = text + written, span.end
        text += row.text[copied:]
        if self._chance(_DECOY):
            listed += self._decoy(text, spans)
        label = row.label
        if self._chance(_WRONG_INTENT):
            label = self.random.choice(self.rows).label if self._chance(0.8) else None
        return Varied(replace(row, text=text, label=label, spans=tuple(spans)), tuple(listed))

    def _vary(
        self, slot: str, value: Value, new_words: bool, context: str
    ) -> tuple[str, frozenset[int]]:
        if slot in self.values.numeric and self._chance(_OTHER_NUMBER):
            number_text = other_number(value.text, any(map(is_han, context)), self.random)
            if number_text:
                return number_text, frozenset()
        own = self.values.names.index(slot)
        if new_words and value.tokens and self._chance(0.7):
            # A city that was added as a destination must work as an origin too.
            number = (
                own if self._chance(0.5) else self.random.choice(sorted(value.lexicons | {own}))
            )
            return self._invent(slot, 0.6), frozenset({number})
        if value.tokens and self._chance(_UNSEEN * (self.openness[slot] + 0.15)):
            return self._invent(slot, 0.3), frozenset()
        if self._chance(_SWAPPED):
            value = self.random.choice(self.choices[slot])
        if self._chance(_UNLISTED):
            return value.text, frozenset()
        return value.text, value.lexicons - {own} if value.unique else value.lexicons

    def _invent(self, slot: str, everyday: float) -> str:
        """A value made of unknown tokens, `everyday` words and tokens of the slot's values."""
        pattern = list(self.random.choice(self.choices[slot]).tokens)
        if not pattern or self._chance(0.4):
            pattern += self.random.choices(self.tokens[slot], k=self.random.randint(1, 2))
        text = ""
        for token in pattern:
            han = is_han(token[0])
            if self._chance(0.25 if han else 0.6):
                token = self._unknown_like(token)
            elif token.isalpha() and self.words[han] and self._chance(everyday):
                token = self.random.choice(self.words[han])
            else:
                token = self.random.choice(self.tokens[slot])
            text += token if not text or is_han(text[-1]) or is_han(token[0]) else f" {token}"
        return text

    def _unknown_like(self, token: str) -> str:
        if is_han(token[0]):
            return chr(self.random.randint(0x4E00, 0x9FA5))
        if token.isalpha():
            return "".join(self.random.choices(string.ascii_lowercase, k=self.random.randint(2, 9)))
        return "".join(self.random.choice(string.digits) if c.isdigit() else c for c in token)

    def _with_filler(self, row: Example) -> Example:
        """An unfamiliar word is not always a value."""
        at = self.random.choice([0, len(row.text), self.random.randint(0, len(row.text))])
        if any(map(is_han, row.text)):
            word = self.random.choice(self.fillers)
        else:
            at = row.text.rfind(" ", 0, at) + 1 if at < len(row.text) else at
            word = f" {self._unknown_like('a')} "
        if any(span.start < at < span.end for span in row.spans):
            return row
        spans = (
            replace(s, start=s.start + len(word), end=s.end + len(word)) if s.start >= at else s
            for s in row.spans
        )
        return replace(row, text=row.text[:at] + word + row.text[at:], spans=tuple(spans))

    def _decoy(self, text: str, spans: list[Span]) -> list[Listed]:
        """Large lexicons also list ordinary words."""
        start = self.random.randint(0, len(text))
        end = start + self.random.randint(1, 3)
        if any(span.start < end and start < span.end for span in spans):
            return []
        return [Listed(start, end, frozenset({self.random.randrange(len(self.values.names))}))]

    def _chance(self, share: float) -> bool:
        return self.random.random() < share


@cache
def _fillers() -> list[str]:
    """Common Chinese words, but for nouns, times and numbers."""
    rows = zip(*jieba_columns(), strict=True)
    return [word for word, count, tag in rows if count >= _COMMON and tag[0] not in "ntm"]
