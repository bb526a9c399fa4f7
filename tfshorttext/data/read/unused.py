"""The columns that a reading leaves over. They are named, or asked about if they could matter."""

import re
from collections import defaultdict
from collections.abc import Collection
from statistics import fmean

from tfshorttext.data import names
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Table, cell_text, numbered_columns
from tfshorttext.data.read.contents import are_like_texts, holds_words, is_binary, is_graded

_PAIRED = re.compile(
    "simil|candidate|duplicate|dup$|other|second|standard|pair|相似|候选|标准|对比"
)
_REMARK = re.compile(
    "note|remark|reason|comment|source|name|author|user|备注|说明|原因|来源|姓名|人$"
    "|^suggested$|^nearestrows$|^decidingwords$"  # What `audit` and `--explain` write.
)
_LABEL = re.compile(
    "label|intent|categor|class|type|topic|tag|标签|標籤|意图|意圖|类|類|细分|主题|场景"
)
_FINER = re.compile(r"^(sub|fine|second|minor|child)|(sub|fine|\d)$|[子细細小次]|[二三四][级級]")


def second_text(
    source: Source, table: Table, roles: dict[str, int], wordings: list[int], task_given: bool
) -> int | None:
    """The other half of a pair, where the labels are 0 and 1 and the column's name agrees."""
    if table.fixed or roles.keys() & {"text_b", "spans"} or not {"text", "label"} <= roles.keys():
        return None
    if not is_graded(table, roles["label"]) or len(wordings) > 1:
        return None
    for column, name in enumerate(table.columns):
        if column in roles.values() or not are_like_texts(table, roles["text"], column):
            continue
        paired = column in wordings or _PAIRED.search(names.plain(name))
        if paired and is_binary(table, roles["label"]):
            return column
        settled = task_given or source.options.text_column
        if not settled and (paired or not _REMARK.search(names.plain(name))):
            raise source.error(
                f"the column {name!r} is unused, but may hold the second text of a pair. For "
                f"pairs, pass --text-b-column {name!r}; their labels must be 0 or 1. If the rows "
                "are not pairs, pass --task classification."
            )
    return None


def account_for(
    source: Source, table: Table, roles: dict[str, int], used: Collection[int | None]
) -> None:
    numbers = numbered_columns(len(table.columns))
    unused = [
        i
        for i, name in enumerate(table.columns)
        if i not in used and (table.values(i) or not (table.fixed or name == numbers[i]))
    ]
    for column in () if table.fixed else unused:
        if table.values(column) and (question := _question(source, table, roles, column)):
            raise source.error(f"the column {table.columns[column]!r} is unused, but {question}")
    source.note_unused("column", [table.columns[i] for i in unused])


def _question(source: Source, table: Table, roles: dict[str, int], column: int) -> str | None:
    name, options = table.columns[column], source.options
    if "label" in roles:
        if (
            options.label_column
            or "text_b" in roles
            or not _is_finer(table, column, roles["label"])
        ):
            return None
        label = table.columns[roles["label"]]
        return (
            f"may hold a finer or a second label than {label!r}. Pass --label-column {name!r} or "
            f"--label-column {label!r}, or for both, --label-column {f'{label},{name}'!r}."
        )
    if "answer" not in roles:
        return None
    if not options.where and _picks_answers(table, column, roles):
        flags = " or ".join(sorted(set(table.values(column))))
        return (
            "may say which of a question's answers is right. To read only the right ones, pass "
            f"--where {name}=VALUE, with {flags} as the value."
        )
    if not options.text_column and _rewords(table, column, roles["text"]):
        return (
            "looks like other wordings of the questions. To read them, name it 相似问 or "
            f"paraphrases. To leave them out, pass --text-column {table.columns[roles['text']]!r}."
        )
    return None


def _pairs(table: Table, first: int, second: int) -> list[tuple[str, str]]:
    texts = ((cell_text(c[first]).strip(), cell_text(c[second]).strip()) for c in table.sample)
    return [pair for pair in texts if all(pair)]


def _is_finer(table: Table, column: int, label: int) -> bool:
    name = names.usual(table.columns[column])
    pairs = set(_pairs(table, column, label))
    values, labels = set(table.values(column)), set(table.values(label))
    if len(pairs) == len(labels) == len(values):
        return False  # The same classes under other names.
    nested = 1 < len(labels) < len(values) >= 0.9 * len(pairs) and not name.endswith("id")
    if _LABEL.search(name):
        return nested or bool(_FINER.search(name))
    # Under any other name, it takes words that repeat as classes do.
    repeats = len(table.values(column)) >= 3 * len(values) and holds_words(table, column)
    return nested and repeats and not _REMARK.search(name) and not is_binary(table, label)


def _picks_answers(table: Table, column: int, roles: dict[str, int]) -> bool:
    answers = defaultdict(set)
    for question, answer in _pairs(table, roles["text"], roles["answer"]):
        answers[question].add(answer)
    flags = is_binary(table, column) and len(set(table.values(column))) <= 3
    return flags and any(len(own) > 1 for own in answers.values())


def _rewords(table: Table, column: int, text: int) -> bool:
    """Whether the cells are as long as their questions, and share much of them."""
    pairs = [pair for pair in _pairs(table, text, column) if pair[0] != pair[1]]
    return (
        len(pairs) > 1
        and fmean(_overlap(*pair) for pair in pairs) >= 0.35
        and (fmean(len(other) / len(question) for question, other in pairs) >= 0.8)
    )


def _overlap(first: str, second: str) -> float:
    one, other = (set(re.findall(r"[a-z\d]+|\w", text.lower())) for text in (first, second))
    return len(one & other) / max(len(one), len(other), 1)
