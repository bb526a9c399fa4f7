"""What a column's values say about it."""

import re
from collections.abc import Collection
from statistics import fmean

from tfshorttext.data import names
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Table, is_number
from tfshorttext.data.formats.tags import as_tags
from tfshorttext.data.read.cells import as_items, decoded
from tfshorttext.data.read.labels import as_binary

_ID = re.compile(r"[A-Za-z_-]{0,8}\d+")
_NO_WORDS = re.compile(r"[\W\d_年月日时分秒TZ]+|[!-~]*[\d@/_][!-~]*")
_INFERENCES = {"entailment", "neutral", "contradiction", "not_entailment", "蕴含", "中立", "矛盾"}
_MOST_GRADES = 6
_CODE = re.compile(r"[\w.#/-]+", re.ASCII)


def free_columns(table: Table, taken: Collection[int], needed: int) -> list[int]:
    """The columns with content and no role, less row numbers where others are left."""
    free = [
        i
        for i, name in enumerate(table.columns)
        if i not in taken and table.values(i) and not _is_spoken_for(name)
    ]
    without_ids = [i for i in free if is_binary(table, i) or not _is_id(table, i)]
    return without_ids if len(without_ids) >= needed else free


def label_column(table: Table, free: list[int], text: int | None) -> int | None:
    """The column with the fewest values, if they repeat or are far shorter than the texts."""
    if not free:
        return None
    label = min(
        free,
        key=lambda i: (not is_binary(table, i), len(set(table.values(i))), mean_length(table, i)),
    )
    values = table.values(label)
    others = [i for i in (*free, text) if i is not None and i != label]
    if not others:
        return None
    if len(set(values)) <= 0.7 * len(values) or is_binary(table, label):
        return label
    # A handful of rows cannot show that labels repeat.
    short = all(mean_length(table, label) <= 0.6 * mean_length(table, i) for i in others)
    return label if len(values) < 50 and (short or all(map(_CODE.fullmatch, values))) else None


def is_binary(table: Table, column: int) -> bool:
    """Most values are enough, so that a stray `2` is reported as a bad label."""
    values = table.values(column)
    return sum(as_binary(value) is not None for value in values) > len(values) / 2


def is_graded(table: Table, column: int) -> bool:
    """Whether labels are of a kind that pairs have: 0 and 1, a few grades, or scores."""
    labels = set(table.values(column))
    if labels and all(map(is_number, labels)):
        return len(labels) <= _MOST_GRADES or not all(float(n).is_integer() for n in labels)
    return is_binary(table, column) or (bool(labels) and labels <= _INFERENCES)


def are_like_texts(table: Table, first: int, second: int) -> bool:
    """Whether two columns could be the halves of pairs: filled, varied and of similar length."""
    shorter, longer = sorted(mean_length(table, i) for i in (first, second))
    return longer < 3 * shorter and all(
        len(values := table.values(i)) >= 0.9 * len(table.sample)
        and len(set(values)) > min(len(values) / 4, 30)
        and holds_words(table, i)
        and not _is_json(values[0])
        for i in (first, second)
    )


def is_unnamed_pair(table: Table, roles: dict[str, int]) -> bool:
    """Whether two columns that no name explains are texts, beside one of labels."""
    if roles.keys() - {"label"}:
        return False
    free = free_columns(table, roles.values(), 2)
    label = roles["label"] if "label" in roles else label_column(table, free, None)
    texts = [i for i in free if i != label]
    if label is None or len(texts) != 2:
        return False
    shorter, longer = sorted(mean_length(table, i) for i in texts)
    if is_binary(table, label):
        return longer < 3 * shorter and not any(is_binary(table, i) for i in texts)
    # A label's name beside its number is no second text.
    counts = [len(set(table.values(i))) for i in (label, *texts)]
    named = min(counts[1:]) <= counts[0] < len(table.sample)
    return is_graded(table, label) and are_like_texts(table, *texts) and not named


def holds_words(table: Table, column: int) -> bool:
    """As opposed to numbers, dates, codes or addresses."""
    values = table.values(column)
    return sum(not _NO_WORDS.fullmatch(value[:200]) for value in values) > len(values) / 2


def require_plain_texts(
    source: Source, table: Table, roles: dict[str, int], wordings: Collection[int] = ()
) -> None:
    for column in (roles[role] for role in ("text", "text_b") if role in roles):
        values = [] if column in wordings else table.values(column)
        for kind, test in (("JSON lists or objects", _is_json), ("tags", _is_tags)):
            if sum(map(test, values)) > len(values) / 2:
                raise source.error(
                    f"the column {table.columns[column]!r} holds {kind}, not texts. Give each "
                    "text as one plain string, or choose their column with --text-column."
                )


def _is_json(text: str) -> bool:
    return isinstance(decoded(text), list | dict)


def _is_tags(text: str) -> bool:
    items = as_items(text)
    return isinstance(items, list) and len(items) > 1 and bool(as_tags(items))


def _is_spoken_for(name: str) -> bool:
    return bool(names.named("id", [name]) or names.named("label", [name]))


def _is_id(table: Table, column: int) -> bool:
    values = table.values(column)
    return len(set(values)) == len(values) > 2 and all(map(_ID.fullmatch, values))


def mean_length(table: Table, column: int) -> float:
    return fmean(map(len, table.values(column) or [""]))
