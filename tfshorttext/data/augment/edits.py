"""More training rows by synonym replacement and random insertion, swap and deletion."""

import random
import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tfshorttext.data.augment.synonyms import Synonyms
from tfshorttext.data.examples import Example
from tfshorttext.errors import UserError

Words = list[str]
Segmenter = Callable[[Sequence[str]], Sequence[Sequence[str]]]

MAX_TIMES = 100

_NEGATION_OR_NUMBER = re.compile(
    r"[\d不没沒无無非未别別否勿莫甭零〇一二两兩三四五六七八九十百千万萬亿億半]|n['’]t$"
    r"|^(no|not|never|none|nor|neither|nothing|nobody|nowhere|without|cannot|unable"
    r"|(ca|wo|do|does|did|is|are|was|were|has|have|had|could|should|would)nt?|t"
    r"|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(thir|four|fif|six|seven|eigh|nine)teen|(twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|hundred|thousand|million|billion|half)$",
    re.IGNORECASE,
)
_HAN = re.compile(r"[\u3400-\u9fff]")


def parse_times(value: str) -> int:
    """The 5 of "5x"."""
    match = re.fullmatch(r"([0-9]{1,3})[xX×]?", value)
    if not match or not 1 <= int(match[1]) <= MAX_TIMES:
        raise UserError(f"augment must be from 1x to {MAX_TIMES}x, such as 5x. Received: {value!r}")
    return int(match[1])


def augment(
    rows: Sequence[Example],
    times: int,
    segment: Segmenter,
    synonyms: Synonyms,
    stop_words: Container[str] = (),
    rate: float = 0.1,
    seed: int = 0,
) -> list[Example]:
    """The rows, then `times - 1` edited copies of them: row `i` comes from `i % len(rows)`.

    Each copy has one kind of edit on a share `rate` of its words; a pair has it on one side.
    `segment` cuts a batch of texts into words. Negations and numbers are left as they are.
    """
    if any(row.spans for row in rows):
        raise UserError("Augmentation would move the slots in these rows. Leave it off.")
    texts = list(dict.fromkeys(text for row in rows for text in (row.text, row.text_b) if text))
    words = dict(zip(texts, segment(texts), strict=True))
    editor = Editor(synonyms, stop_words, rate, random.Random(seed))

    def rewrite(text: str) -> str:
        edited = editor.edit(words.get(text, ()))
        return _join(edited) if edited else text

    def vary(row: Example) -> Example:
        if row.text_b and editor.rng.random() < 0.5:
            return replace(row, text_b=rewrite(row.text_b))
        return replace(row, text=rewrite(row.text))

    return [*rows, *(vary(row) for _ in range(times - 1) for row in rows)]


@lru_cache(maxsize=2**16)
def is_editable(word: str) -> bool:
    """False for negations, numbers and punctuation, which may be part of a number."""
    return any(map(str.isalpha, word)) and not _NEGATION_OR_NUMBER.search(word)


@dataclass
class Editor:
    """The four operations. Each changes a list of words in place, if it can."""

    synonyms: Synonyms
    stop_words: Container[str]
    rate: float
    rng: random.Random

    def edit(self, words: Sequence[str]) -> Words | None:
        """The words after an operation picked from those that change them, if there is one."""
        operations = [self.replace, self.insert, self.swap, self.delete]
        for operation in self.rng.sample(operations, len(operations)):
            edited = list(words)
            for _ in range(max(1, int(self.rate * len(words)))):
                operation(edited)
            if edited != list(words):
                return edited
        return None

    def replace(self, words: Words) -> None:
        if found := self._pick_synonym(words):
            words[found[0]] = found[1]

    def insert(self, words: Words) -> None:
        if found := self._pick_synonym(words):
            # Only beside an editable word, so that nothing lands inside "3.5" or "don't".
            words.insert(self.rng.choice(_editable_places(words)), found[1])

    def swap(self, words: Words) -> None:
        if len(places := _editable_places(words)) > 1:
            i, j = self.rng.sample(places, 2)
            words[i], words[j] = words[j], words[i]

    def delete(self, words: Words) -> None:
        if len(places := _editable_places(words)) > 1:
            del words[self.rng.choice(places)]

    def _pick_synonym(self, words: Words) -> tuple[int, str] | None:
        places = _editable_places(words)
        for place in self.rng.sample(places, len(places)):
            word = words[place]
            others = [other for other in self.synonyms.get(word, ()) if is_editable(other)]
            if others and word not in self.stop_words:
                return place, self.rng.choice(others)
        return None


def _editable_places(words: Words) -> list[int]:
    return [place for place, word in enumerate(words) if is_editable(word)]


def _join(words: Words) -> str:
    """Spaces go only where two words would otherwise run into one."""
    text = words[0]
    for word in words[1:]:
        edge = text[-1] + word[0]
        text += " " + word if edge.isalnum() and not _HAN.search(edge) else word
    return text
