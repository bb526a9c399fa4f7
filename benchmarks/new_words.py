"""Recall on slot values that training never saw, before and after they are added to lexicons.

    python benchmarks/new_words.py saved_models/NAME --dataset atis --data-dir DATA

Every slot value of the test part is replaced: a Chinese one by a name or noun from jieba's
dictionary, an English word by an invented one, and a number by another. The model is not changed.
"""

import argparse
import random
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Container
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import tfshorttext
from tfshorttext.cli.output import print_json
from tfshorttext.data.datasets import load_dataset
from tfshorttext.data.examples import Example, Span
from tfshorttext.lexicons import extend_lexicons, lexicon_names
from tfshorttext.serving.versions import find_version
from tfshorttext.text.characters import is_han

NOUN_TAGS = {"n", "nr", "ns", "nt", "nz"}
LEAST_COUNT = 10
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class NewValues:
    """Draws values that are nowhere in the training text, and none twice."""

    def __init__(self, training_text: str) -> None:
        self.seen, self.random = training_text.lower(), random.Random(0)
        lines = files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines()
        self.nouns = [
            word
            for word, count, tag in map(str.split, lines)
            if tag in NOUN_TAGS and int(count) >= LEAST_COUNT and all(map(is_han, word))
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", metavar="DIR")
    parser.add_argument("--dataset", required=True)
    parser.add_argument("--data-dir")
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    args = parser.parse_args()

    splits = load_dataset(args.dataset, args.data_dir)
    values = NewValues("\n".join(row.text for row in splits.train.rows))
    part, lexicons = getattr(splits, args.part), lexicon_names(args.model)
    changed = part.with_rows(with_new_values(row, values, lexicons) for row in part.rows)
    result: dict[str, object] = {"values": sum(map(len, values.drawn.values()))}
    with tempfile.TemporaryDirectory() as folder:
        before = shutil.copytree(find_version(args.model), Path(folder, "1"))
        for name, version in (("before", before), ("after", extend_lexicons(folder, values.drawn))):
            metrics = tfshorttext.load(version).evaluate(changed)
            result[name] = {key: metrics[key] for key in ("slot_recall", "slot_precision")}
    print_json(result)


if __name__ == "__main__":
    main()
