"""Find the rows whose label is probably wrong, and the labels that overlap."""

import logging
from collections import Counter
from typing import Any, TypedDict

import numpy as np

from tfshorttext.data.examples import Examples
from tfshorttext.data.options import ReadOptions
from tfshorttext.errors import UserError
from tfshorttext.export.versions import StrPath
from tfshorttext.serving.rows import Row
from tfshorttext.tasks.inspection.second_opinion import second_opinion
from tfshorttext.tasks.registry import TASKS
from tfshorttext.workflows.changed_rows import as_read
from tfshorttext.workflows.review_tables import read_labelled, table_writer

log = logging.getLogger("tfshorttext")

# A row is a suspect from the first score, and `correct` changes its label from the second.
_SUSPECT, _WRONG = 0.1, 0.5
# Rows times labels. Each judge holds a score for every one.
_MOST_SCORES, _MOST_ROWS = 20_000_000, 200_000
# Two labels overlap if this share of their rows, and at least this many, read as the other's.
_OVERLAP, _OVERLAP_ROWS = 0.1, 4


class Overlap(TypedDict):
    labels: list[str]
    # The rows of either label that read as the other, and their share of both labels' rows.
    rows: int
    share: float
    examples: list[str]


class Audit(TypedDict):
    rows: int
    encoder: str | None
    # How many suspects are likelier wrong than right.
    likely_wrong: int
    suspects: list[Row]
    overlaps: list[Overlap]


def audit(
    data: Any,
    output: StrPath | None = None,
    *,
    encoder: str = "auto",
    correct: bool = False,
    **reading: Any,
) -> Audit:
    """Rank the rows of a labelled file, DataFrame or list of them by how wrong their label looks.

    `output` is a table to write every row to, suspects first. With `correct`, the labels there
    that are likelier wrong than right are replaced. `encoder` is a pretrained encoder's name,
    `auto` or `none`. `reading` is as for `ReadOptions`.
    """
    if correct and output is None:
        raise UserError("--correct writes a corrected copy. Name it with --output FILE.")
    with table_writer(output, data) as write:
        examples = read_labelled(data, ReadOptions(**reading))
        task = TASKS[examples.task]
        inspector = task.inspector_for("audit")
        _require_auditable(examples, inspector.audits)
        labelling = inspector.labelling(examples, encoder)
        chances, wrong = second_opinion(labelling)
        labels, gold, best = labelling.labels, labelling.gold, chances.argmax(axis=1)
        doubted = np.flatnonzero((best != gold) & (wrong >= _SUSPECT))
        doubted = doubted[np.argsort(-wrong[doubted], kind="stable")]
        rows = as_read(task, examples)
        found = {
            at: rows[at] | {"suggested": labels[best[at]], "score": float(wrong[at])}
            for at in doubted.tolist()
        }
        blank = {"suggested": None, "score": None}
        table = [*found.values(), *(row | blank for at, row in enumerate(rows) if at not in found)]
        write(_corrected(table) if correct else table)
    return Audit(
        rows=len(rows),
        encoder=labelling.encoder,
        likely_wrong=sum(map(_is_wrong, table)),
        suspects=[
            {"line": row["line"], "text": examples.rows[at].text} | row for at, row in found.items()
        ],
        overlaps=_overlaps(examples, labels, gold, best) if inspector.open_labels else [],
    )


def _require_auditable(examples: Examples, audits: bool) -> None:
    rows, labels = len(examples), {row.label for row in examples.rows}
    if not audits or None in labels:
        raise UserError(f"{examples.source}: audit needs an intent or a pair's label on each row.")
    if len(labels) < 2 or rows < 2 * len(labels):
        raise UserError(
            f"{examples.source}: audit needs at least two labels, and two rows a label on average."
        )
    if rows > (most := min(_MOST_ROWS, _MOST_SCORES // len(labels))):
        raise UserError(
            f"{examples.source}: audit takes at most {most:,} rows of {len(labels):,} labels, not "
            f"{rows:,}. Audit one part at a time."
        )


def _is_wrong(row: Row) -> bool:
    return (row["score"] or 0) > _WRONG


def _corrected(table: list[Row]) -> list[Row]:
    """No label is corrected out of existence: a model that lacks it could never answer it."""
    surviving = {row["label"] for row in table if not _is_wrong(row)}
    if spared := sorted({row["label"] for row in table} - surviving):
        log.warning(f"Left as they are, although all their rows look wrong: {', '.join(spared)}")
    return [
        row | {"label": row["suggested"], "note": f"was {row['label']}"}
        if _is_wrong(row) and row["label"] in surviving
        else row | {"note": None}
        for row in table
    ]


def _overlaps(
    examples: Examples, labels: list[str], gold: np.ndarray, best: np.ndarray
) -> list[Overlap]:
    sizes, mixed = np.bincount(gold), np.flatnonzero(gold != best)
    pairs = np.sort(np.stack([gold[mixed], best[mixed]], axis=1))
    overlaps = [
        Overlap(
            labels=[labels[a], labels[b]],
            rows=count,
            share=share,
            examples=[examples.rows[at].text for at in mixed[(pairs == (a, b)).all(axis=1)][:3]],
        )
        for (a, b), count in Counter(map(tuple, pairs.tolist())).items()
        if count >= _OVERLAP_ROWS and (share := count / int(sizes[a] + sizes[b])) >= _OVERLAP
    ]
    return sorted(overlaps, key=lambda overlap: -overlap["share"])
