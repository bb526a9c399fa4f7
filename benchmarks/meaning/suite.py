"""The model-written suite: a file for each domain, with a section for each language.

Under each of `KINDS`, a line is `text | minimal pair | paraphrase`. The minimal pair changes the
meaning in that one way, and the paraphrase keeps it. Under `entries`, a line is a knowledge base's
question, with its answer after an arrow if it has one, and then its paraphrases. `near` holds
messages that look like an entry and have no answer. Some domains have only a knowledge base.
"""

from pathlib import Path
from typing import NamedTuple

import yaml

KINDS = ("negation", "opposite", "number", "direction", "replaced", "added")
TUNING = ("travel", "software", "clinic", "telecom", "campus", "insurance", "appliances", "staff")
HELD_OUT = ("cars", "gym")
LANGUAGES = ("zh", "en")


class Pair(NamedTuple):
    # One of `KINDS`, or "paraphrase".
    kind: str
    text_a: str
    text_b: str


class Message(NamedTuple):
    # "paraphrase", "near" or "off".
    kind: str
    text: str
    # The stored question that it asks, or "".
    question: str = ""


def pairs(domain: str, language: str) -> list[Pair]:
    section, found = _read(domain)[language], []
    for kind in KINDS:
        for text, changed, same in map(_cells, section.get(kind, "").splitlines()):
            found += [Pair(kind, text, changed), Pair("paraphrase", text, same)]
    return found


def knowledge_base(domain: str, language: str) -> tuple[dict[str, str], list[Message]]:
    """The stored questions, one wording of each, with their answers, and the messages to ask."""
    section, answers, messages = _read(domain)[language], dict[str, str](), []
    for entry, *paraphrases in map(_cells, section["entries"].splitlines()):
        question, _, answer = entry.partition(" -> ")
        answers[question] = answer or f"#{len(answers)}"
        messages += [Message("paraphrase", text, question) for text in paraphrases]
    shared = _read("off_topic")["held_out" if domain in HELD_OUT else "tuning"][language]
    messages += [Message("near", text) for text in _cells(section["near"])]
    messages += [Message("off", text) for text in _cells(section.get("off_topic", shared))]
    return answers, messages


def _read(name: str) -> dict:
    return yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_text("utf-8"))


def _cells(line: str) -> list[str]:
    return line.split(" | ")
