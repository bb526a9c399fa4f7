"""Which column holds what: by the user's choice, else by name, else by content."""

import re
from statistics import fmean

from tfshorttext.data import names
from tfshorttext.data.examples import Task
from tfshorttext.data.labels import PAIR_LABELS
from tfshorttext.data.source import Source
from tfshorttext.data.spans import holds_spans
from tfshorttext.data.table import Table
from tfshorttext.errors import UserError

Roles = dict[str, int]

NEEDS: dict[Task, tuple[str, ...]] = {
    "classification": ("text", "label"),
    "similarity": ("text", "text_b", "label"),
    "slots": ("text", "spans"),
    "faq": ("text", "answer"),
}
_ID = re.compile(r"[A-Za-z_-]{0,8}\d+")
_CODE = re.compile(r"[\w.#/-]+", re.ASCII)


def labelled_roles(source: Source, table: Table, task: Task | None) -> tuple[Task, Roles]:
    """The task and its columns, for a file with the right answers in it."""
    roles = stated_roles(source, table, ("text", "text_b", "answer", "spans", "tokens"))
    if task != "faq" or "answer" not in roles:
        roles = stated_roles(source, table, ("label",), roles)
    if "text_b" in roles and task not in (None, "similarity"):
        raise source.error(f"it holds sentence pairs, which do not fit the task {task}.")
    if task == "faq" and "label" in roles:
        roles["answer"] = roles.pop("label")
    task = task or _task(source, table, roles)
    roles = complete(source, table, roles, NEEDS[task])
    optional = {"classification": ("answer",), "slots": ("label", "tokens")}.get(task, ())
    return task, {role: roles[role] for role in NEEDS[task] + optional if role in roles}


def stated_roles(
    source: Source, table: Table, wanted: tuple[str, ...], taken: Roles | None = None
) -> Roles:
    """The columns that the options or the header name."""
    chosen = {role: _index(source, table, role) for role in source.options.columns}
    if len(set(chosen.values())) < len(chosen):
        raise source.error("two options name the same column. Give each its own.")
    roles = (taken or {}) | chosen
    for role in (role for role in wanted if role not in roles):
        free = ["" if i in roles.values() else name for i, name in enumerate(table.columns)]
        found = _span_columns(table, free) if role == "spans" else names.named(role, free)
        if len(found) > 1:
            rivals = " and ".join(repr(table.columns[i]) for i in found)
            advice = "Keep one." if role in ("spans", "tokens") else f"Pass {_option(role)}."
            raise source.error(f"the columns {rivals} could each be the {role}. {advice}")
        if found:
            roles[role] = found[0]
    return roles


def complete(source: Source, table: Table, roles: Roles, needs: tuple[str, ...]) -> Roles:
    """Fill the roles that no name settled, where the content allows one reading only."""
    missing = [role for role in needs if role not in roles]
    if not missing:
        return roles
    free = _free_columns(table, roles, len(missing))
    guessed: Roles = {}
    if "label" not in roles and ("label" in missing or len(free) > len(missing)):
        label = _label_column(table, free, roles.get("text"))
        if label is not None:
            guessed["label"] = label
            free.remove(label)
    texts = [role for role in missing if role not in ("label", "spans")]
    if len(free) == len(texts):
        guessed.update(zip(texts, free, strict=True))
    for role in missing:
        if role not in guessed or len(free) != len(texts):
            raise _not_found(source, table, role)
    if len(table.columns) > 1:
        options = ", ".join(map(_option, missing))
        source.note(f"Chose columns by their content. To choose others, pass {options}.")
    return roles | guessed


def describe(table: Table, roles: Roles) -> str:
    return ", ".join(f"{role} from {table.columns[i]!r}" for role, i in roles.items())


def _task(source: Source, table: Table, roles: Roles) -> Task:
    if "text_b" in roles:
        return "similarity"
    if "spans" in roles:
        return "slots"
    if "answer" in roles and "label" not in roles:
        return "faq"
    free = _free_columns(table, roles, 2)
    texts = [i for i in free if not _is_binary(table, i)]
    labels = [roles["label"]] if "label" in roles else [i for i in free if i not in texts]
    if "text" not in roles and len(texts) == 2 and len(labels) == 1:
        shorter, longer = sorted(_length(table, i) for i in texts)
        if longer < 3 * shorter:
            return "similarity"
    return "classification"


def _index(source: Source, table: Table, role: str) -> int:
    name = source.options.columns[role]
    for spell in (str, names.plain):
        found = [i for i, column in enumerate(table.columns) if spell(column) == spell(name)]
        if len(found) == 1:
            return found[0]
    if name.isdecimal() and 1 <= int(name) <= len(table.columns):
        return int(name) - 1
    raise source.error(
        f"{_option(role)} {name!r} does not name one column. Give a name or a number from: "
        f"{_listing(table)}."
    )


def _span_columns(table: Table, free: list[str]) -> list[int]:
    """doccano calls its spans `label`, so for such names the content decides."""
    return names.named("spans", free) or [
        i
        for i, name in enumerate(free)
        if names.named("label", [name]) and any(holds_spans(cells[i]) for cells in table.sample)
    ]


def _free_columns(table: Table, roles: Roles, needed: int) -> list[int]:
    """The columns with content and no role, less row numbers where others are left."""
    free = [
        i
        for i, name in enumerate(table.columns)
        if i not in roles.values() and table.values(i) and not names.named("id", [name])
    ]
    without_ids = [i for i in free if not _is_id(table, i)]
    return without_ids if len(without_ids) >= needed else free


def _label_column(table: Table, free: list[int], text: int | None) -> int | None:
    """The column with the fewest values, if they repeat or are far shorter than the texts."""
    if not free:
        return None
    label = min(
        free, key=lambda i: (not _is_binary(table, i), len(set(table.values(i))), _length(table, i))
    )
    values = table.values(label)
    others = [i for i in (*free, text) if i not in (label, None)]
    if not others or all(value.startswith("{") for value in values):
        return None
    if len(set(values)) <= 0.7 * len(values) or _is_binary(table, label):
        return label
    # A handful of rows cannot show that labels repeat.
    short = all(_length(table, label) <= 0.6 * _length(table, i) for i in others if i is not None)
    return label if len(values) < 50 and (short or all(map(_CODE.fullmatch, values))) else None


def _is_binary(table: Table, column: int) -> bool:
    """Most values are enough, so that a stray `2` is reported as a bad label."""
    values = table.values(column)
    return sum(value.lower() in PAIR_LABELS for value in values) > len(values) / 2


def _is_id(table: Table, column: int) -> bool:
    values = table.values(column)
    return len(set(values)) == len(values) > 2 and all(map(_ID.fullmatch, values))


def _length(table: Table, column: int) -> float:
    return fmean(map(len, table.values(column) or [""]))


def _option(role: str) -> str:
    return f"--{role.replace('_', '-')}-column"


def _listing(table: Table) -> str:
    return ", ".join(f"{i} {name[:40]!r}" for i, name in enumerate(table.columns[:30], 1))


def _not_found(source: Source, table: Table, role: str) -> UserError:
    if role == "spans":
        return source.error("it marks no slots. Add `entities` with start, end and label.")
    if len(table.columns) == 1:
        return source.error(
            f"it has one column, so there is no {role} column. Put a tab or a comma between the "
            "fields of each row."
        )
    advice = f"Pass {_option(role)} with a name or a number from: {_listing(table)}."
    if sum(_is_binary(table, i) for i in range(len(table.columns))) > 1:
        advice += " Multi-label data, with a 0/1 column for each label, is not supported."
    elif len(table.columns) == 2 and role != "text_b":
        advice += " For questions with their answers, pass --task faq."
    return source.error(f"cannot tell which column holds the {role}. {advice}")
