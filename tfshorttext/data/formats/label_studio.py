"""Label Studio's full JSON export: a list of tasks, each with its data and its annotations."""

import json
from typing import Any

from tfshorttext.data.formats.exports import Export
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import NOT_ANNOTATED

_SPANS = "entities"


def read_tasks(source: Source, document: Any) -> Export | None:
    tasks = document if isinstance(document, list) else [document]
    if not tasks or not is_task(tasks[0]):
        return None
    results = [_agreed(source, task, line) for line, task in enumerate(tasks, 1)]
    controls = list(dict.fromkeys(name for result in results for name in result or ()))
    # A project's only choice is its label, whatever the control is called.
    choices = [name for name in controls if name != _SPANS]
    columns = {name: "label" if choices == [name] else name for name in controls}
    records = []
    for task, result in zip(tasks, results, strict=True):
        data = {f"data.{k}" if k in columns.values() else k: v for k, v in task["data"].items()}
        cells = {_SPANS: NOT_ANNOTATED} if result is None else result
        records.append(data | {column: cells.get(name) for name, column in columns.items()})
    if any(task.get("predictions") for task in tasks):
        source.note_unused("key", ["predictions"])
    return Export(records)


def is_task(item: Any) -> bool:
    return (
        isinstance(item, dict)
        and isinstance(item.get("data"), dict)
        and not (item.keys().isdisjoint(("annotations", "completions", "predictions")))
    )


def _agreed(source: Source, task: dict[str, Any], line: int) -> dict[str, list[Any]] | None:
    """The ground truth, or else what every annotator said."""
    annotations = task.get("annotations") or task.get("completions") or ()
    done = [item for item in annotations if not item.get("was_cancelled")]
    results = [_cells(item) for item in [a for a in done if a.get("ground_truth")] or done]
    if any(result != results[0] for result in results):
        source.count("Took {rows} on which the annotators disagree as not annotated", line)
        return None
    return results[0] if results else None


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
    return value.get("choices") or ["/".join(path) for path in value.get("taxonomy") or ()]
