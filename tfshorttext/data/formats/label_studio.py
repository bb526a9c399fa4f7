"""Label Studio's full JSON export: a list of tasks, each with its data and its annotations."""

import json
from typing import Any

from tfshorttext.data.formats.exports import Export
from tfshorttext.data.formats.places import Record
from tfshorttext.data.formats.source import Source, counted
from tfshorttext.data.formats.table import NOT_ANNOTATED
from tfshorttext.data.levels import LEVEL_SEPARATOR

_SPANS = "entities"


def read_tasks(source: Source, document: Any) -> Export | None:
    tasks = document if isinstance(document, list) else [document]
    if not tasks or not is_task(tasks[0]):
        return None
    said = list(map(_readings, tasks))
    results = [own[0] if len(own) == 1 else None for own in said]
    if disputed := sum(len(own) > 1 for own in said):
        source.note(
            f"Took {counted(disputed, 'row')} on which the annotators disagree as not annotated."
        )
    controls = list(dict.fromkeys(name for result in results for name in result or ()))
    # A project's only choice is its label, whatever the control is called.
    choices = [name for name in controls if name != _SPANS]
    columns = {name: "label" if choices == [name] else name for name in controls}
    records: list[dict[str, Any]] = []
    for task, result in zip(tasks, results, strict=True):
        data = {f"data.{k}" if k in columns.values() else k: v for k, v in task["data"].items()}
        cells = dict.fromkeys(columns, NOT_ANNOTATED) if result is None else result
        records.append(Record(task, data | {to: cells.get(name) for name, to in columns.items()}))
    if any(task.get("predictions") for task in tasks):
        source.note_unused("key", ["predictions"])
    return Export(records)


def is_task(item: Any) -> bool:
    return (
        isinstance(item, dict)
        and isinstance(item.get("data"), dict)
        and not (item.keys().isdisjoint(("annotations", "completions", "predictions")))
    )


def _readings(task: dict[str, Any]) -> list[dict[str, list[Any]]]:
    """The ground truth, or else what the annotators said: once if they agree."""
    annotations = task.get("annotations") or task.get("completions") or ()
    done = [item for item in annotations if not item.get("was_cancelled")]
    results = [_cells(item) for item in [a for a in done if a.get("ground_truth")] or done]
    return results[:1] + [result for result in results if result != results[0]]


def _cells(annotation: dict[str, Any]) -> dict[str, list[Any]]:
    cells: dict[str, list[Any]] = {}
    for result in annotation["result"]:
        value = result.get("value") or {}
        if "start" in value and value.get("labels"):
            span = {key: value.get(key) for key in ("start", "end", "text")}
            cells.setdefault(_SPANS, []).extend(span | {"label": n} for n in value["labels"])
        elif "start" not in value and (chosen := _chosen(value)):
            cells.setdefault(result.get("from_name", "label"), []).extend(chosen)
    return {name: sorted(items, key=json.dumps) for name, items in cells.items()}


def _chosen(value: dict[str, Any]) -> list[str]:
    return value.get("choices") or list(map(LEVEL_SEPARATOR.join, value.get("taxonomy") or ()))
