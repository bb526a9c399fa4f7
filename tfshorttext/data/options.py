"""What a user can say about a file when its content does not."""

from dataclasses import dataclass
from typing import Literal, get_args

from tfshorttext.data.examples import TaskName
from tfshorttext.errors import UserError

Format = Literal[
    "csv", "tsv", "lines", "excel", "json", "jsonl", "rasa", "fasttext", "trec", "conll", "parquet"
]
Unit = Literal["code-points", "utf-16", "tokens"]  # What the offsets of spans count.
COLUMN_ROLES = ("text", "text_b", "label", "answer")


@dataclass(frozen=True)
class ReadOptions:
    """`None` means "tell from the file". A column is a name, or a number counted from 1."""

    encoding: str | None = None
    text_column: str | None = None
    text_b_column: str | None = None
    label_column: str | None = None
    answer_column: str | None = None
    header: bool | None = None
    sheet: str | None = None
    input_format: Format | None = None
    task: TaskName | None = None
    out_of_scope_label: str | None = None
    offsets: Unit | None = None
    where: str | None = None
    label_separator: str | None = None
    level_separator: str | None = None

    def __post_init__(self) -> None:
        if "" in (self.label_separator, self.level_separator):
            raise UserError("A separator cannot be empty. Give one such as '|'.")
        for name, kind in (("input_format", Format), ("task", TaskName), ("offsets", Unit)):
            value = getattr(self, name)
            if value is not None and value not in get_args(kind):
                raise UserError(
                    f"{name} must be one of {', '.join(get_args(kind))}, not {value!r}."
                )

    @property
    def columns(self) -> dict[str, str]:
        """The columns that the user chose, by role."""
        chosen = {role: getattr(self, f"{role}_column") for role in COLUMN_ROLES}
        return {role: str(name) for role, name in chosen.items() if name is not None}


DEFAULT_OPTIONS = ReadOptions()
