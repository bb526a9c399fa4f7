"""Whether a row has one label or a set of them. That shows only once every row has been read."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache
from itertools import chain

from tfshorttext.data import limits
from tfshorttext.data.examples import Example, Examples, is_out_of_scope
from tfshorttext.data.formats.source import Source, counted
from tfshorttext.data.levels import LEVEL_SEPARATOR, without_ancestors
from tfshorttext.data.schemas import SCHEMAS
from tfshorttext.errors import UserError

# What `--label-separator` takes for "each cell is one label".
NO_SEPARATOR = "none"

# Each holds the forms of one separator, which Chinese files mix.
_SEPARATORS = ("|｜", ";；", ",，", "\n", "、", "+")
# These are common within names, so they are never taken without asking.
DOUBTFUL_SEPARATORS = ("#", "/", "&", " ")
# Where fewer rows than this are joined by one of them, as in ATIS, a warning is enough.
_WORTH_ASKING = 0.05


def settle_labels(
    source: Source, examples: Examples, known: Collection[str] = (), may_change: bool = True
) -> Examples:
    """Give every row `labels`, or else every row `label`.

    The rows come with `labels` only where their cell was a list. `known` are a model's or the
    training data's labels. Without `may_change`, single labels do not become the multi-label task.
    """
    schema, rows = SCHEMAS[examples.task], examples.rows
    if schema.with_sets is None:
        return examples
    options = source.options
    may_have_sets = may_change or schema.with_sets == examples.task
    cells = Counter(row.label for row in rows if row.label and row.labels is None)
    listed = {name for row in rows for name in row.labels or ()}
    separator = _separator(source, examples, cells, listed, known) if may_have_sets else None

    @cache
    def names(cell: str) -> tuple[str, ...]:
        return tuple(_parts(cell, separator) if separator and cell not in known else [cell])

    @cache
    def tidy(labels: tuple[str, ...]) -> tuple[str, ...]:
        if options.level_separator:
            paths = (name.split(options.level_separator) for name in labels)
            labels = tuple(LEVEL_SEPARATOR.join(map(str.strip, path)) for path in paths)
        return without_ancestors(labels) if len(labels) > 1 else labels

    sets = [tidy(names(r.label) if r.label and r.labels is None else r.labels or ()) for r in rows]
    _require_few_names(source, rows, {name for own in set(sets) for name in own})
    several = [row for row, own in zip(rows, sets, strict=True) if len(own) > 1]
    if several and not may_have_sets:
        problem = "it has several labels, but a single-label classifier takes one a row."
        raise _error(source, several[0], f"{problem} Keep one, or train a multi-label model.")
    if not several and not schema.always_sets:
        return _with_one_each(examples, sets)
    note = f"Read as multi-label: several labels in {counted(len(several), 'row')}"
    note += f", parted by {separator[0]!r}." if separator else "."
    return _with_sets(replace(examples, task=schema.with_sets), sets, note, source)


def joined_labels(labels: Collection[str], separator: str, test: Callable = all) -> list[str]:
    """Labels such as `refund,delivery`, whose parts elsewhere stand alone or in another place.

    In a hierarchy such as `card|lost`, each part keeps its place. `test` is `all` or `any`.
    """
    parts = {label: _parts(label, separator) for label in labels}
    firsts = {own[0] for own in parts.values()}
    loose = firsts.intersection(chain(*(own[1:] for own in parts.values()))).union(labels)
    joined = {name: own for name, own in parts.items() if len(own) > 1}
    return [name for name, own in joined.items() if test(p in loose for p in own) or _paths(own)]


def _paths(parts: list[str]) -> bool:
    """Whether each part is a path, or one is the ancestor of another, as PaddleNLP lists them."""
    return all(LEVEL_SEPARATOR in p for p in parts) or len(without_ancestors(parts)) < len({*parts})


def _parts(label: str, separator: str) -> list[str]:
    """`separator` is one of ours, with its forms, or any text of the user's."""
    pattern = f"[{re.escape(separator)}]" if separator in _SEPARATORS else re.escape(separator)
    pattern = "(?<!#)#(?!#)" if separator == "#" else pattern
    return list(filter(None, map(str.strip, re.split(pattern, label)))) or [label]


def _separator(
    source: Source, examples: Examples, cells: Counter[str], listed: set[str], known: Collection
) -> str | None:
    if (given := source.options.label_separator) is not None:
        forms = (forms for forms in _SEPARATORS if given in set(forms))
        return None if given == NO_SEPARATOR else next(forms, given)
    labels, unknown = {*cells, *listed, *known}, cells.keys() - set(known)
    used = set("".join(unknown)) - set(source.options.level_separator or "")
    doubts = []
    for separator in (s for s in _SEPARATORS + DOUBTFUL_SEPARATORS if used.intersection(s)):
        cut = [label for label in unknown if len(_parts(label, separator)) > 1]
        whole = unknown.intersection(joined_labels(labels, separator))
        common = sum(map(cells.__getitem__, whole)) >= _WORTH_ASKING * len(examples)
        if separator in DOUBTFUL_SEPARATORS:
            if common and any(set(_parts(label, separator)) <= set(known) for label in whole):
                return separator
            doubts += [(separator, whole)] * common
        elif 2 * len(whole) > len(cut):
            return separator
        elif partly := unknown.intersection(joined_labels(labels, separator, any)):
            doubts.append((separator, partly))
    if SCHEMAS[examples.task].always_sets:
        usual = (separator for separator in _SEPARATORS if used.intersection(separator))
        return doubts[0][0] if doubts else next(usual, None)
    if doubts:
        separator, doubted = doubts[0]
        row = next(row for row in examples.rows if row.label in doubted)
        raise _error(
            source,
            row,
            f"{str(row.label)[:80]!r} may be one label or several. For multi-label data, pass "
            f"--label-separator {separator[0]!r}. If it is one name, pass --label-separator "
            f"{NO_SEPARATOR}; if it is a path in a hierarchy, --level-separator {separator[0]!r}.",
        )
    return None


def _with_one_each(examples: Examples, sets: list[tuple[str, ...]]) -> Examples:
    """An empty list is then a row that nobody has labelled, unless no row has a label."""
    rows = [
        row
        if row.labels is None and row.label == "".join(own)
        else replace(row, label="".join(own) or None, labels=None)
        for row, own in zip(examples.rows, sets, strict=True)
    ]
    empty = [row for row in rows if row.label is None]
    if not empty or (len(empty) == len(rows) and "label" not in SCHEMAS[examples.task].needs):
        return examples.with_rows(rows)
    if len(empty) == len(rows):
        raise UserError(f"{examples.source}: it has no usable rows, as none has a label.")
    note = f"Skipped {counted(len(empty), 'row')}: no label (first on {empty[0].place})."
    return replace(examples, rows=[row for row in rows if row.label], notes=(*examples.notes, note))


def _with_sets(
    examples: Examples, sets: list[tuple[str, ...]], note: str, source: Source
) -> Examples:
    outside = source.options.out_of_scope_label
    rows = [
        replace(
            row, label=None, labels=tuple(n for n in own if n != outside and not is_out_of_scope(n))
        )
        for row, own in zip(examples.rows, sets, strict=True)
    ]
    if empty := sum(not row.labels for row in rows):
        note += f" No label, which means out of scope, in {counted(empty, 'row')}."
    absent = None if outside is None or any(outside in own for own in sets) else outside
    return replace(examples, rows=rows, notes=(*examples.notes, note), absent_label=absent)


def _require_few_names(source: Source, rows: list[Example], labels: set[str]) -> None:
    if len(labels) + len({(s.name, s.role) for row in rows for s in row.spans}) > limits.LABELS:
        raise source.error(
            f"it is over the limit of {limits.LABELS:,} different labels. Check --label-column; "
            "for questions with their answers, pass --task faq."
        )


def _error(source: Source, row: Example, problem: str) -> UserError:
    return Source(source.path, name=row.file or source.name).error(problem, row.line)
