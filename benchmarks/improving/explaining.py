"""Whether the words that an explanation names are those that the answer rests on."""

import random
from argparse import Namespace
from collections.abc import Iterator
from statistics import fmean
from typing import Any

import tfshorttext
from tfshorttext.data.datasets.loading import load_dataset

_MESSAGES, _REMOVED = 500, 2


def faithfulness(args: Namespace) -> Iterator[dict[str, Any]]:
    """The likeliest label's probability under `fast`, before and after two words are removed."""
    for name in ("clinc150", "kuake_qic"):
        data, draw = load_dataset(name, args.data_dir), random.Random(0)
        assert data.test
        model = tfshorttext.train("fast", data.train, out=args.folder / name)
        texts = [row.text for row in draw.sample(data.test.rows, _MESSAGES)]
        answers = tfshorttext.explain(model, texts)
        words = [answer["explanation"]["words"] for answer in answers]
        removals = {
            "nothing": [[] for _ in words],
            "top": [own[:_REMOVED] for own in words],
            "random": [draw.sample(own, min(_REMOVED, len(own))) for own in words],
        }
        result: dict[str, Any] = {"data": name}
        for kind, removed in removals.items():
            after = model.predict(list(map(_without, texts, removed)))
            result[kind] = fmean(map(_score, answers, after))
        yield result


def _without(text: str, words: list[dict[str, Any]]) -> str:
    gone = {at for word in words for start, end in word["spans"] for at in range(start, end)}
    return "".join(character for at, character in enumerate(text) if at not in gone)


def _score(before: dict[str, Any], after: dict[str, Any]) -> float:
    scores = dict(zip(after["top_labels"], after["top_scores"], strict=True))
    return scores.get(before["top_labels"][0], 0.0)
