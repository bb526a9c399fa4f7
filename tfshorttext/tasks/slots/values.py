"""The lexicons of a run: the user's entries and the training rows' slot values."""

import logging
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import islice

import tensorflow as tf

from tfshorttext.data.examples import Entry
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.slots.entries import Entries
from tfshorttext.tasks.slots.given import given_entries, inline_synonyms
from tfshorttext.tasks.slots.kinds import Kind
from tfshorttext.text.preprocessor import Preprocessor
from tfshorttext.text.quantities import quantities

log = logging.getLogger("tfshorttext")

# A slot is one of numbers if this share of its values are. So the song 十年 keeps its name.
_NUMERIC_SHARE = 0.5
_SAMPLED_VALUES = 500


@dataclass(frozen=True)
class Value:
    """A slot's value in the training rows."""

    text: str
    tokens: tuple[str, ...]
    lexicons: frozenset[int]
    # Whether its slot's lexicon has it from one row alone, and so would not in that row's absence.
    unique: bool


@dataclass(frozen=True)
class SlotValues:
    entries: Entries
    by_slot: dict[str, dict[str, Value]]
    kinds: list[Kind]
    # The slots whose values are numbers or amounts.
    numeric: frozenset[str]

    @property
    def names(self) -> list[str]:
        """Lexicon names by number: the slots, and then the user's other lists."""
        return self.entries.names

    @property
    def owners(self) -> tuple[int, ...]:
        """The lexicon of each kind."""
        return tuple(self.names.index(kind.name) for kind in self.kinds)


def collect_values(job: Job, kinds: list[Kind], preprocessor: Preprocessor) -> SlotValues:
    slots = sorted({kind.name for kind in kinds})
    given = given_entries(job, slots)
    named = [entry for entry in given if entry.lexicon]
    names = list(dict.fromkeys([*slots, *job.train.lexicons, *(e.lexicon for e in named)]))
    entries = Entries(names, preprocessor.tokenizer)
    entries.map(inline_synonyms(job))
    entries.add(named)
    lists = entries.words

    numbers = {name: number for number, name in enumerate(names)}
    found = [(s.name, row.text[s.start : s.end]) for row in job.train.rows for s in row.spans]
    texts = list(dict.fromkeys(text for _, text in found))
    keys = dict(zip(texts, lists.keys(texts), strict=True))
    tokens = dict(zip(texts, preprocessor.cut(texts), strict=True))
    counts = Counter((slot, keys[text]) for slot, text in found)
    unique = {
        (slot, key)
        for (slot, key), count in counts.items()
        if count == 1 and numbers[slot] not in lists.numbers(key)
    }
    for slot in slots:
        lists.add(
            numbers[slot], [t for name, t in dict.fromkeys(found) if name == slot and keys[t]]
        )
    _add_to_every_slot(entries, [entry for entry in given if not entry.lexicon])

    by_slot: dict[str, dict[str, Value]] = {slot: {} for slot in slots}
    for slot, text in dict.fromkeys(found):
        key = keys[text]
        value = Value(text, tuple(tokens[text]), lists.numbers(key), (slot, key) in unique)
        by_slot[slot][text] = value
    used = set().union(*map(lists.numbers, keys.values()))
    worded = dict.fromkeys(entry.lexicon for entry in named if not entry.is_regex)
    for name in (name for name in worded if numbers[name] not in used):
        log.warning(f"No training value is in the lexicon {name}. Name it after its slot.")
    return SlotValues(entries, by_slot, kinds, _numeric(by_slot))


def _numeric(by_slot: dict[str, dict[str, Value]]) -> frozenset[str]:
    samples = [list(islice(own, _SAMPLED_VALUES)) for own in by_slot.values()]
    is_number = quantities(tf.constant([text for own in samples for text in own])) != ""
    parts = zip(by_slot, tf.split(is_number, list(map(len, samples))), strict=True)
    return frozenset(slot for slot, own in parts if own.numpy().mean() >= _NUMERIC_SHARE)


def _add_to_every_slot(entries: Entries, synonyms: list[Entry]) -> None:
    """Rasa's synonyms name no slot. Each joins the lexicons that know its value by any name."""
    entries.map(synonyms)
    lists = entries.words
    keys, canonicals = (
        lists.keys([getattr(e, f) for e in synonyms]) for f in ("text", "canonical")
    )
    homes: dict[str, set[int]] = defaultdict(set)
    for entry, key, canonical in zip(synonyms, keys, canonicals, strict=True):
        homes[entry.canonical] |= lists.numbers(key) | lists.numbers(canonical)
    for number in set().union(*homes.values()):
        own = zip(synonyms, keys, strict=True)
        lists.add(number, [e.text for e, key in own if key and number in homes[e.canonical]])
