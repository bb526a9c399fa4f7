"""The lexicons of a run: the user's word lists and the training rows' slot values."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tfshorttext.data.read.wordlists import read_words
from tfshorttext.errors import UserError
from tfshorttext.tasks.job import Job
from tfshorttext.text.lexicon import WordLists
from tfshorttext.text.preprocessor import Preprocessor

log = logging.getLogger("tfshorttext")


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
    # Lexicon names by number: the slots, and then the user's other lists.
    names: list[str]
    lists: WordLists
    by_slot: dict[str, dict[str, Value]]


def collect_values(job: Job, slots: Sequence[str], preprocessor: Preprocessor) -> SlotValues:
    given = _user_lists(job)
    names = list(dict.fromkeys([*slots, *given]))
    lists = WordLists(preprocessor.tokenizer)
    for name, words in given.items():
        lists.add(names.index(name), words)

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

    by_slot: dict[str, dict[str, Value]] = {slot: {} for slot in slots}
    for slot, text in dict.fromkeys(found):
        key = keys[text]
        value = Value(text, tuple(tokens[text]), lists.numbers(key), (slot, key) in unique)
        by_slot[slot][text] = value
    used = set().union(*map(lists.numbers, keys.values()))
    for name in (name for name in given if numbers[name] not in used):
        log.warning(f"No training value is in the lexicon {name}. Name it after its slot.")
    return SlotValues(names, lists, by_slot)


def _user_lists(job: Job) -> dict[str, list[str]]:
    settings = job.settings.task
    lists = {name: list(words) for name, words in job.train.lexicons.items()}
    for item in settings.lexicons:
        name, _, path = item.partition("=")
        if not name or not path:
            raise UserError(f"A lexicon is NAME=FILE, such as city=cities.txt, not {item!r}.")
        lists.setdefault(name, []).extend(read_words(path))
    return lists
