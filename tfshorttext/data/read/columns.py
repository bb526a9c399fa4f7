"""Which column holds what: by the user's choice, else by name, else by content."""

from collections.abc import Sequence

from tfshorttext.data import names
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Table
from tfshorttext.data.options import COLUMN_ROLES
from tfshorttext.data.read.contents import free_columns, is_binary, label_column
from tfshorttext.data.read.spans import holds_spans, marks_slots
from tfshorttext.errors import UserError

Roles = dict[str, int]


def chosen_roles(source: Source, table: Table) -> Roles:
    """The columns that the options name."""
    columns = source.options.columns.items()
    chosen = {role: column_index(source, table, _option(role), name) for role, name in columns}
    if len(set(chosen.values())) < len(chosen):
        raise source.error("two options name the same column. Give each its own.")
    return chosen


def named_roles(
    source: Source,
    table: Table,
    wanted: tuple[str, ...],
    taken: Roles,
    reserved: Sequence[int] = (),
) -> Roles:
    """`taken`, and the `wanted` roles that the header names among the other columns."""
    roles = dict(taken)
    for role in (role for role in wanted if role not in roles):
        used = {*roles.values(), *reserved}
        free = ["" if i in used else name for i, name in enumerate(table.columns)]
        found = _span_columns(table, free) if role == "spans" else names.named(role, free)
        if len(found) > 1:
            rivals = " and ".join(repr(table.columns[i]) for i in found)
            advice = f"Pass {_option(role)}." if role in COLUMN_ROLES else "Keep one."
            if role == "label":
                both = ",".join(table.columns[i] for i in found)
                advice = f"Pass --label-column with one, or with all of them: {both!r}."
            if role == "text":
                advice = (
                    "If they are the two halves of a pair, pass --text-column and "
                    "--text-b-column. Otherwise, pass --text-column."
                )
            raise source.error(f"the columns {rivals} could each be the {role}. {advice}")
        if found:
            roles[role] = found[0]
    return roles


def complete(
    source: Source, table: Table, roles: Roles, needs: tuple[str, ...], reserved: Sequence[int] = ()
) -> Roles:
    """Fill the roles that no name settled, where the content allows one reading only."""
    missing = [role for role in needs if role not in roles]
    if not missing:
        return roles
    free = free_columns(table, [*roles.values(), *reserved], len(missing))
    guessed: Roles = {}
    if table.has_header and "label" in missing:
        # Under a name we do not know, a few repeating values may as well be users or dates.
        raise _not_found(source, table, missing)
    if "label" not in roles and ("label" in missing or len(free) > len(missing)):
        label = label_column(table, free, roles.get("text"))
        if label is not None:
            guessed["label"] = label
            free.remove(label)
    texts = [role for role in missing if role not in ("label", "spans")]
    if len(free) != len(texts) or any(role not in (*guessed, *texts) for role in missing):
        raise _not_found(source, table, missing)
    guessed.update(zip(texts, free, strict=True))
    if len(table.columns) > 1:
        options = ", ".join(map(_option, missing))
        source.note(f"Chose columns by their content. To choose others, pass {options}.")
    return roles | guessed


def describe(table: Table, roles: Roles) -> str:
    return ", ".join(f"{role} from {table.columns[i]!r}" for role, i in roles.items())


def column_index(source: Source, table: Table, option: str, name: str) -> int:
    for spell in (str, names.plain):
        found = [i for i, column in enumerate(table.columns) if spell(column) == spell(name)]
        if len(found) == 1:
            return found[0]
    if name.isdecimal() and 1 <= int(name) <= len(table.columns):
        return int(name) - 1
    raise source.error(
        f"{option} {name!r} does not name one column. Give a name or a number from: "
        f"{_listing(table)}."
    )


def _span_columns(table: Table, free: list[str]) -> list[int]:
    """doccano calls its spans `label` or `annotations`, so failing a name the content decides."""

    def holds(column: int, name: str) -> bool:
        if names.is_known(name) and names.named("text", [name]):
            return False
        expected = names.named("label", [name]) or not table.has_header
        return any(map(holds_spans if expected else marks_slots, (c[column] for c in table.sample)))

    return names.named("spans", free) or [
        i for i, name in enumerate(free) if name and holds(i, name)
    ]


def _option(role: str) -> str:
    return f"--{role.replace('_', '-')}-column"


def _listing(table: Table) -> str:
    return ", ".join(f"{i} {name[:40]!r}" for i, name in enumerate(table.columns[:30], 1))


def _not_found(source: Source, table: Table, missing: list[str]) -> UserError:
    if "spans" in missing:
        return source.error("it marks no slots. Add `entities` with start, end and label.")
    nouns = [role.replace("text_b", "second text") for role in missing]
    if len(table.columns) == 1:
        return source.error(
            f"it has one column, but needs the {nouns[-1]} too. Put a tab or a comma between "
            "the fields of each row."
        )
    options = " and ".join(map(_option, missing))
    advice = f"Pass {options} with a name or a number from: {_listing(table)}."
    if "label" in missing and sum(is_binary(table, i) for i in range(len(table.columns))) > 1:
        advice += " For one column a label, name them all, as in --label-column 2,3,4."
    elif len(table.columns) == 2 and "label" in missing and "text_b" not in missing:
        advice += " For questions with their answers, pass --task faq."
    elif "text" in missing and "text_b" not in missing and len(table.columns) > 2:
        advice += " For sentence pairs, pass --text-b-column too."
    problem = f"cannot tell which column holds the {' or the '.join(nouns)}."
    return source.error(" ".join((problem, advice, *source.notes[:1])))
