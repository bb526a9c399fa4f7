"""The rows that a model was trained on: from files that the user names, or kept in its export."""

import json
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tfshorttext.data.examples import Example, Examples
from tfshorttext.data.options import DEFAULT_OPTIONS, ReadOptions
from tfshorttext.export.manifest import damaged
from tfshorttext.serving.rows import Row
from tfshorttext.tasks.task import Task
from tfshorttext.workflows.review_tables import read_labelled

if TYPE_CHECKING:
    from tfshorttext.tasks.inspection.wording import Wording

_FILE = Path("assets.extra", "examples.json")
_FIELDS = ("text", "text_b", "label", "labels", "answer")


def keep_examples(version: Path, examples: Examples) -> None:
    kept = json.dumps([_fields(row) for row in examples.rows], ensure_ascii=False)
    (version / _FILE).write_text(kept, "utf-8", errors="replace")


class KnownRows:
    """`data` is a labelled file, DataFrame, list of them or `Examples`. It may have no rows."""

    def __init__(
        self, task: Task, version: Path | None, data: Any, options: ReadOptions = DEFAULT_OPTIONS
    ) -> None:
        if data is None:
            self.rows = _kept(version) if version and (version / _FILE).exists() else []
        else:
            self.rows = read_labelled(data, options, task.name).rows

    def nearest(self, texts: list[str], count: int) -> list[list[Row]]:
        """For each text, the rows that share the most wording with it. A pair is `whole_text`."""
        if not self.rows:
            return [[] for _ in texts]
        from tfshorttext.tasks.inspection.wording import nearest

        places, cosines = nearest(self._wording(texts), self._wording.vectors, count)
        return [
            [
                _fields(self.rows[at]) | {"similarity": min(cosine, 1.0)}
                for at, cosine in zip(*found, strict=True)
                if cosine > 0
            ]
            for found in zip(places.tolist(), cosines.tolist(), strict=True)
        ]

    @cached_property
    def _wording(self) -> "Wording":
        from tfshorttext.tasks.inspection.wording import Wording

        return Wording([whole_text(row.text, row.text_b) for row in self.rows])


def split_options(options: ReadOptions) -> tuple[ReadOptions, ReadOptions]:
    """For a file of messages, and for labelled rows beside it: those take the label's options."""
    of_labels = ReadOptions(
        label_column=options.label_column,
        out_of_scope_label=options.out_of_scope_label,
        label_separator=options.label_separator,
        level_separator=options.level_separator,
    )
    return replace(options, label_column=None), of_labels


def whole_text(*texts: str | None) -> str:
    return " ".join(filter(None, texts))


def _fields(row: Example) -> Row:
    return {name: value for name in _FIELDS if (value := getattr(row, name))}


def _kept(version: Path) -> list[Example]:
    try:
        return [Example(**fields) for fields in json.loads((version / _FILE).read_bytes())]
    except (ValueError, TypeError) as error:
        raise damaged(version, f"{_FILE} cannot be read") from error
