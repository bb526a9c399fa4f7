"""The model-written lists beside this file: how words are related, and what part each plays."""

from collections import defaultdict
from enum import IntEnum, IntFlag, auto
from functools import cache
from importlib.resources import files
from itertools import product


class Relation(IntEnum):
    NONE = 0
    SIBLING = 1
    OPPOSITE = 2
    SYNONYM = 3


class Part(IntFlag):
    """The parts that a word can play. grammar.txt explains those that are listed."""

    FILLER = auto()
    LIGHT = auto()
    JOINER = auto()
    SOURCE = auto()
    TARGET = auto()
    COMPARISON = auto()
    PASSIVE = auto()
    NEGATIVE = auto()
    FREE = auto()
    UNDOING = auto()
    PERSON = auto()
    HOW = auto()
    WHY = auto()
    WHEN = auto()
    AMOUNT = auto()
    WHO = auto()
    WHICH = auto()
    RECKONING = auto()
    # These are found in the text, and not listed.
    NEGATED = auto()
    NUMBER = auto()
    SYMBOL = auto()
    HAN = auto()
    REVERSED = auto()


QUESTION_KINDS = Part.HOW | Part.WHY | Part.WHEN | Part.AMOUNT | Part.WHO


@cache
def relations() -> dict[tuple[str, str], Relation]:
    """Each related pair of words, in both orders. Of several relations the closest wins."""
    found: dict[tuple[str, str], Relation] = {}
    for kind in Relation.SIBLING, Relation.OPPOSITE:
        for members in classes(kind):
            for one, other in product(members, repeat=2):
                found |= {(a, b): kind for a in one for b in other if one is not other}
    for words in synonym_groups():
        found |= {(a, b): Relation.SYNONYM for a in words for b in words}
    return found


@cache
def classes(kind: Relation) -> list[list[list[str]]]:
    """The lines of one list, each as its members, each as its words."""
    lines = _lines(f"{kind.name.lower()}s.txt")
    return [[_words(member) for member in line.split("|")] for line in lines]


def synonym_groups() -> list[list[str]]:
    kinds = Relation.SIBLING, Relation.OPPOSITE, Relation.SYNONYM
    return [words for kind in kinds for members in classes(kind) for words in members]


@cache
def parts() -> dict[str, Part]:
    found = defaultdict[str, Part](lambda: Part(0))
    for line in _lines("grammar.txt"):
        name, _, words = line.partition(": ")
        for word in _words(words):
            found[word] |= Part[name.upper()]
    return dict(found)


def listed() -> list[str]:
    return sorted({word for words in synonym_groups() for word in words} | parts().keys())


def _lines(name: str) -> list[str]:
    lines = files(__package__).joinpath(name).read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def _words(line: str) -> list[str]:
    return [word.replace("_", " ") for word in line.split()]
