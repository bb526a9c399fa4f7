"""Stratified splits that keep duplicates, and pairs that share a sentence, on one side."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from tfshorttext.data.duplicates import sentences
from tfshorttext.data.examples import Examples
from tfshorttext.data.schemas import SCHEMAS
from tfshorttext.errors import UserError

Group = list[int]  # Rows that stay together.
Classes = list[str | None]  # Each row's class.
Deal = Callable[[list[Group], Classes, random.Random], list[list[int]]]

# How far a held part's class counts may be from their shares before groups are broken up.
_TOLERANCE = 0.15


def hold_out(examples: Examples, fraction: float, seed: int) -> tuple[Examples, Examples]:
    """The rest and a held part. Every class keeps an example in the rest, so the held part is
    empty if no class has two different texts."""
    if not 0 < fraction < 1:
        raise UserError(f"The fraction to hold out must be between 0 and 1, not {fraction}.")
    return _split(examples, fraction, seed, partial(_deal_one, fraction))[0]


def folds(examples: Examples, k: int, seed: int) -> list[tuple[Examples, Examples]]:
    """`k` pairs of the rest and a held part. A class with one text is never held."""
    if not 2 <= k <= len(examples):
        raise UserError(f"The number of folds must be from 2 to the number of rows, not {k}.")
    parts = _split(examples, 1 / k, seed, partial(_deal_folds, k))
    if not all(len(held) for _, held in parts):
        raise UserError(f"{examples.source}: too few different texts for {k} folds. Use fewer.")
    return parts


def fold_positions(examples: Examples, k: int, seed: int) -> list[list[int]]:
    """The rows that each of up to `k` folds holds out. Very few texts give fewer folds, or none."""
    return list(filter(None, _held(examples, 1 / k, seed, partial(_deal_folds, k))[1]))


def _split(
    examples: Examples, fraction: float, seed: int, deal: Deal
) -> list[tuple[Examples, Examples]]:
    keys, parts = _held(examples, fraction, seed, deal)
    return [_separate(examples, keys, set(part)) for part in parts]


def _held(
    examples: Examples, fraction: float, seed: int, deal: Deal
) -> tuple[list[tuple[str, ...]], list[list[int]]]:
    """Each row's folded texts, and the rows of each held part."""
    schema = SCHEMAS[examples.task]
    classes = _classes(examples, schema.target)
    keys = [sentences(row) for row in examples.rows]
    for groups in _groupings(keys, schema.pairs, fraction):
        rng = random.Random(seed)
        rng.shuffle(groups)
        parts = deal(groups, classes, rng)
        if all(_is_fair(part, classes, fraction) for part in parts):
            break
    return keys, parts


def _classes(examples: Examples, target: str) -> Classes:
    """A row with several labels goes by its rarest, which a split could most easily lose."""
    sizes = Counter(label for row in examples.rows for label in row.labels or ())
    return [
        min(row.labels, key=sizes.__getitem__) if row.labels else getattr(row, target)
        for row in examples.rows
    ]


def _groupings(keys: list[tuple[str, ...]], pairs: bool, fraction: float) -> Iterator[list[Group]]:
    """Ways to group the rows, from the one that leaks least to duplicates alone."""
    copies = defaultdict(list)
    for index, key in enumerate(keys):
        copies[key].append(index)
    if pairs:
        yield _linked(copies, len(keys))
        yield _linked(copies, len(keys) * min(fraction, 1 - fraction) / 10)
    yield list(copies.values())


def _linked(copies: dict[tuple[str, ...], Group], largest: float) -> list[Group]:
    """Join the pairs that share a sentence, into groups of at most `largest` rows."""
    groups = [list(rows) for rows in copies.values()]
    parents = list(range(len(groups)))

    def root(node: int) -> int:
        while parents[node] != node:
            parents[node] = node = parents[parents[node]]
        return node

    last_seen: dict[str, int] = {}
    for node, key in enumerate(copies):
        for sentence in key:
            small, large = root(node), root(last_seen.get(sentence, node))
            last_seen[sentence] = node
            if len(groups[small]) > len(groups[large]):
                small, large = large, small
            if small != large and len(groups[small]) + len(groups[large]) <= largest:
                groups[large] += groups[small]
                groups[small], parents[small] = [], large
    return [group for group in groups if group]


def _tally(group: Group, classes: Classes) -> dict[str | None, int]:
    # Most groups are one row, and a Counter costs ten times as much.
    return Counter(classes[i] for i in group) if len(group) > 1 else {classes[group[0]]: 1}


def _deal_one(
    fraction: float, groups: list[Group], classes: Classes, rng: random.Random
) -> list[list[int]]:
    left = Counter(classes)
    # Carrying the remainders keeps the total right when every class is small.
    room, carry = {}, 0.5
    for name, size in rng.sample(list(left.items()), len(left)):
        room[name], carry = divmod(size * fraction + carry, 1) if size > 1 else (0, carry)
    held: list[int] = []
    # First the groups that fit, then those that half fit, then any one rather than none.
    for need in (1, 0.5, 0):
        passed = []
        for group in groups if need or not held else ():
            tally = _tally(group, classes).items()
            fits = all(count * need <= room[c] and count < left[c] for c, count in tally)
            if fits and (need or not held):
                held += group
                for name, count in tally:
                    room[name] -= count
                    left[name] -= count
            else:
                passed.append(group)
        groups = sorted(passed, key=len) if any(n > 0 for n in room.values()) or not held else []
    return [held]


def _deal_folds(k: int, groups: list[Group], classes: Classes, _: random.Random) -> list[list[int]]:
    sizes = Counter(classes)
    parts: list[list[int]] = [[] for _ in range(k)]
    loads: list[Counter[str | None]] = [Counter() for _ in range(k)]
    for group in sorted(groups, key=len, reverse=True):
        tally = _tally(group, classes).items()
        if all(count < sizes[name] for name, count in tally):
            costs = [sum(load[c] * count / sizes[c] for c, count in tally) for load in loads]
            fold = min(zip(costs, map(len, parts), range(k), strict=True))[2]
            parts[fold] += group
            for name, count in tally:
                loads[fold][name] += count
    return parts


def _is_fair(part: list[int], classes: Classes, fraction: float) -> bool:
    held = Counter(classes[i] for i in part)
    return bool(part) and all(
        abs(held[name] - size * fraction) <= 1 + _TOLERANCE * size * fraction
        for name, size in Counter(classes).items()
    )


def _separate(
    examples: Examples, keys: list[tuple[str, ...]], held: set[int]
) -> tuple[Examples, Examples]:
    if SCHEMAS[examples.task].pairs:
        seen = {sentence for i, key in enumerate(keys) if i not in held for sentence in key}
        if shared := sum(not seen.isdisjoint(keys[i]) for i in held):
            note = (
                f"The pairs are too interlinked to split by sentence: {shared:,} of {len(held):,} "
                "held-out pairs share a sentence with the training part, so their score may be "
                "too high. For an honest figure, give a dev file with new sentences."
            )
            examples = replace(examples, notes=(*examples.notes, note))
    return (
        examples.with_rows(row for i, row in enumerate(examples.rows) if i not in held),
        examples.with_rows(examples.rows[i] for i in sorted(held)),
    )
