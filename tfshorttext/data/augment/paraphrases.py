"""Pairs that follow from the labelled ones: if a means b and b means c, then a means c."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tfshorttext.data.examples import Example


def paraphrase_groups(rows: Sequence[Example]) -> dict[str, int]:
    """A number for each text, which it shares with the texts that matching pairs link it to."""
    index: dict[str, int] = {}
    ends = np.array(
        [[index.setdefault(text, len(index)) for text in _texts(row)] for row in rows], dtype=int
    ).reshape(-1, 2)
    links = ends[[row.label == "1" for row in rows]]
    graph = coo_array((np.ones(len(links)), tuple(links.T)), shape=(len(index), len(index)))
    return dict(zip(index, connected_components(graph, directed=False)[1].tolist(), strict=True))


def swap_paraphrases(rows: Sequence[Example], seed: int = 0) -> list[Example]:
    """The rows, with each text replaced by a random one from its group.

    Labels stay. A group that holds a pair labelled 0 contradicts itself, and is left alone.
    """
    group_of = paraphrase_groups(rows)
    pairs = [_texts(row) for row in rows if row.label == "0"]
    unsound = {group_of[a] for a, b in pairs if group_of[a] == group_of[b]}
    members: dict[int, list[str]] = defaultdict(list)
    for text, group in group_of.items():
        if group not in unsound:
            members[group].append(text)
    rng = random.Random(seed)

    def swap(row: Example) -> Example:
        a, b = (rng.choice(members.get(group_of[text], [text])) for text in _texts(row))
        return row if a == b else replace(row, text=a, text_b=b)

    return [swap(row) for row in rows]


def _texts(row: Example) -> tuple[str, str]:
    return row.text, row.text_b or ""
