"""`predict --explain`: each answer with its reasons."""

import argparse
import logging
from collections.abc import Callable, Iterator
from contextlib import nullcontext

from tfshorttext.cli.output import print_json
from tfshorttext.cli.reading import read_options
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read.inputs import InputChunk
from tfshorttext.data.write.outputs import open_writer
from tfshorttext.errors import UserError
from tfshorttext.reports.results import Predictions
from tfshorttext.serving.rows import Row
from tfshorttext.workflows.changed_rows import in_words
from tfshorttext.workflows.explain import Explainer, in_cells
from tfshorttext.workflows.known_rows import split_options
from tfshorttext.workflows.review_tables import is_same_file
from tfshorttext.workflows.trained_model import Model

log = logging.getLogger("tfshorttext")


def explain(
    model: Model,
    args: argparse.Namespace,
    answer: Callable[[ReadOptions], Iterator[tuple[InputChunk, Predictions]]],
) -> None:
    if args.output and is_same_file(args.examples, args.output):
        raise UserError(f"{args.output} holds the examples. Give --output another name.")
    options = read_options(args)
    for_input, for_examples = split_options(options) if args.input else (options, options)
    explainer, rows = Explainer(model, args.examples, for_examples), 0
    with open_writer(args.output, args.input) if args.output else nullcontext() as writer:
        for chunk, answers in answer(for_input):
            explained = explainer(answers)
            rows += len(explained)
            if writer:
                guess = explainer.inspector.guess
                writer.write(
                    chunk, [guess(row) | in_cells(row["explanation"]) for row in explained]
                )
            for row, *texts in zip(
                explained, *(chunk.columns[name] for name in model.inputs), strict=True
            ):
                if args.json:
                    print_json(row)
                elif not writer:
                    _print(model, texts, row)
    if args.output:
        log.info(f"Wrote {rows:,} rows to {args.output}.")


def _print(model: Model, texts: list[str], row: Row) -> None:
    shown = {key: row[key] for key in model.handler.shown if key in row}
    scores = "".join(f" ({value:.4f})" for value in shown.values() if isinstance(value, float))
    cells = {"answer": in_words(shown) + scores, **in_cells(row["explanation"])}
    print(" / ".join(text[:200] for text in texts))
    for name, text in cells.items():
        for number, line in enumerate(text.splitlines()):
            print(f"  {'' if number else name.replace('_', ' '):<16}{line}")
