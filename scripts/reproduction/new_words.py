"""Recall on slot values that training never saw, before and after they are added to lexicons.

Every slot value of the test part is replaced: a Chinese one by a name or noun from jieba's
dictionary, an English word by an invented one, and a number by another.
"""

import random
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Container
from dataclasses import replace
from pathlib import Path

import tfshorttext
from reproduction.run import Run
from reproduction.trial import Result
from tfshorttext.data.examples import Example, Span
from tfshorttext.export.versions import find_version
from tfshorttext.tasks.slots.stored import lexicon_names
from tfshorttext.text.characters import is_han
from tfshorttext.text.segmenter import jieba_columns
from tfshorttext.workflows.lexicons import extend_lexicons

NOUN_TAGS = {"n", "nr", "ns", "nt", "nz"}
LEAST_COUNT = 10
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class NewValues:
    """Draws values that are nowhere in the training text, and none twice."""

    def __init__(self, training_text: str) -> None:
        self.seen, self.random = training_text.lower(), random.Random(0)
        self.nouns = [
            word
            for word, count, tag in zip(*jieba_columns(), strict=True)
            if tag in NOUN_TAGS and count >= LEAST_COUNT and all(map(is_han, word))
        ]
        self.drawn: dict[str, list[str]] = defaultdict(list)

    def like(self, value: str, slot: str) -> str:
        while (new := self._draw(value)) in self.seen:
            pass
        self.seen += f"\n{new}"
        self.drawn[slot].append(new)
        return new

    def _draw(self, value: str) -> str:
        if any(map(is_han, value)):
            return self.random.choice(self.nouns)
        return " ".join(
            str(self.random.randint(100, 9999))
            if word.isdigit()
            else "".join(self.random.choices(SYLLABLES, k=self.random.randint(2, 4)))
            for word in value.split()
        )


def with_new_values(row: Example, values: NewValues, lexicons: Container[str]) -> Example:
    """A slot that training lacks has no lexicon, so it is left as plain text."""
    text, copied, spans = "", 0, []
    for span in (span for span in row.spans if span.name in lexicons):
        value = values.like(row.text[span.start : span.end], span.name)
        text += row.text[copied : span.start] + value
        spans.append(Span(span.name, len(text) - len(value), len(text)))
        copied = span.end
    return replace(row, text=text + row.text[copied:], spans=tuple(spans))


def new_words(run: Run) -> Result:
    splits, trained = run.splits(), run.export_folder()
    assert splits.test is not None
    values, names = (
        NewValues("\n".join(r.text for r in splits.train.rows)),
        lexicon_names(trained),
    )
    changed = splits.test.with_rows(with_new_values(r, values, names) for r in splits.test.rows)
    result: Result = {}
    with tempfile.TemporaryDirectory() as folder:
        before = shutil.copytree(find_version(trained), Path(folder, "1"))
        for name, version in (("before", before), ("after", extend_lexicons(folder, values.drawn))):
            metrics = tfshorttext.load(version).evaluate(changed)
            result |= {f"{key}_{name}": metrics[f"slot_{key}"] for key in ("recall", "precision")}
    return result
