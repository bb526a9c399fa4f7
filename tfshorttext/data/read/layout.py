"""How a labelled table is read: its task, and what each column is for."""

from dataclasses import dataclass

from tfshorttext.data import names
from tfshorttext.data.examples import TaskName
from tfshorttext.data.formats.source import Source, listed
from tfshorttext.data.formats.table import Table
from tfshorttext.data.read.columns import Roles, chosen_roles, complete, describe, named_roles
from tfshorttext.data.read.contents import free_columns, is_unnamed_pair, label_column
from tfshorttext.data.read.inline import Marks, find_marks
from tfshorttext.data.read.spans import holds_spans
from tfshorttext.data.read.unused import account_for, second_text
from tfshorttext.data.read.wordings import wording_columns
from tfshorttext.data.schemas import SCHEMAS, Schema, task_of


@dataclass(frozen=True)
class Layout:
    """`scenario` is a column whose value goes in front of the label."""

    task: TaskName
    roles: Roles
    wordings: list[int]
    marks: Marks | None
    scenario: int | None

    def describe(self, table: Table) -> str:
        parts = [describe(table, self.roles)]
        if self.wordings:
            parts.append(f"more wordings from {listed([table.columns[i] for i in self.wordings])}")
        if self.scenario is not None:
            parts.append(f"the label's first part from {table.columns[self.scenario]!r}")
        return ", ".join(parts) + (f", marked as {self.marks.notation}" if self.marks else "")


def find_layout(source: Source, table: Table, task: TaskName | None) -> Layout:
    """The task follows from the columns, unless it is given."""
    given = SCHEMAS[task] if task else None
    roles = chosen_roles(source, table)
    if "label" in roles and any(holds_spans(cells[roles["label"]]) for cells in table.sample):
        roles["spans"] = roles.pop("label")
    marks = find_marks(source, table, roles, wanted=bool(given and given.uses("spans")))
    roles, wordings = _by_name(source, table, roles, marks, given)
    _settle_pairs(source, table, roles, wordings, task)
    if given and given.target not in roles and "label" in roles:
        roles[given.target] = roles.pop("label")
    if (
        (
            "text" not in roles
            and wordings
            and not free_columns(table, [*roles.values(), *wordings], 1)
        )
        or "text" not in roles
        and wordings
        and isinstance(table.sample[0][wordings[0]], list)
    ):
        roles["text"] = wordings[0]
    task = task or task_of({*roles, *["text_b"] * is_unnamed_pair(table, roles)})
    schema = SCHEMAS[task]
    roles = complete(source, table, roles, schema.needs, wordings)
    if "label" in schema.optional and "label" not in roles and not table.has_header:
        label = label_column(table, free_columns(table, roles.values(), 1), roles["text"])
        roles |= {} if label is None else {"label": label}
    roles = {role: roles[role] for role in (*schema.needs, *schema.optional) if role in roles}
    wordings = wordings if schema.uses("wordings") else []
    layout = Layout(task, roles, wordings, marks, _scenario(source, table, roles))
    also = (layout.scenario, marks.column if marks else None)
    account_for(source, table, roles, {*roles.values(), *wordings, *also})
    return layout


def _by_name(
    source: Source, table: Table, roles: Roles, marks: Marks | None, given: Schema | None
) -> tuple[Roles, list[int]]:
    if marks:
        roles |= {"text": marks.text, "spans": marks.column}
    # Beside marked texts, `answer` is what someone answered to a prompt: the text once more.
    roles = named_roles(source, table, ("spans", "tokens", *["answer"] * (not marks)), roles)
    if not given or given.uses("label") or given.target not in roles:
        roles = named_roles(source, table, ("label",), roles)
    wordings = wording_columns(table, roles)
    return named_roles(source, table, ("text", "text_b"), roles, wordings), wordings


def _settle_pairs(
    source: Source, table: Table, roles: Roles, wordings: list[int], task: TaskName | None
) -> None:
    """Add a second text that no usual name gave away, or drop one that the task cannot use."""
    if (second := second_text(source, table, roles, wordings, task is not None)) is not None:
        roles["text_b"] = second
        wordings.clear()
    if "text_b" in roles and task and not SCHEMAS[task].pairs:
        if not source.options.text_column or source.options.text_b_column:
            raise source.error(f"it holds sentence pairs, which do not fit the task {task}.")
        del roles["text_b"]


def _scenario(source: Source, table: Table, roles: Roles) -> int | None:
    """In HWU64, an intent such as `query` means nothing without its scenario."""
    columns = list(map(names.plain, table.columns))
    applies = {"scenario", "answerannotation"} <= set(columns) and "label" in roles
    return columns.index("scenario") if applies and not source.options.label_column else None
