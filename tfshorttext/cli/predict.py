"""Answer texts with an exported model."""

import argparse
import logging
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import tfshorttext
from tfshorttext.cli.output import print_json, print_table
from tfshorttext.cli.reading import add_examples_option, add_read_options, read_options
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read.inputs import InputChunk, read_inputs
from tfshorttext.data.write.outputs import open_writer
from tfshorttext.errors import UserError

if TYPE_CHECKING:
    from tfshorttext.reports.results import Predictions
    from tfshorttext.workflows.trained_model import Model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="DIR", help="a model's folder, one version, or a URL")
    add("texts", nargs="*", metavar="TEXT", help="for a pair model, two texts a pair")
    add("--input", metavar="FILE", help="a table, plain lines, or - for standard input")
    add("--output", metavar="FILE", help=".csv, .tsv, .xlsx, .jsonl or .json, with your columns")
    add("--explain", action="store_true", help="show the deciding words and the nearest examples")
    add_examples_option(parser, "for --explain, labelled rows to take the nearest from")
    add_read_options(parser)


def run(args: argparse.Namespace) -> None:
    if bool(args.texts) == bool(args.input):
        raise UserError("Give either texts, or --input FILE (- for standard input).")
    if args.examples and not args.explain:
        raise UserError("--examples is for --explain. Add that, or leave it out.")
    model = tfshorttext.load(args.model)
    if args.explain:
        from tfshorttext.cli.explain import explain

        explain(model, args, lambda options: _answered(model, args, options))
        return
    answered = _answered(model, args, read_options(args))
    if not args.output:
        for _, predictions in answered:
            _print(model, predictions, args.json)
        return
    rows = 0
    with open_writer(args.output, args.input) as writer:
        for chunk, predictions in answered:
            writer.write(chunk, predictions)
            rows += len(predictions)
            if args.json:
                _print(model, predictions, as_json=True)
    logging.getLogger("tfshorttext").info(f"Wrote {rows:,} rows to {args.output}.")


def _answered(
    model: "Model", args: argparse.Namespace, options: ReadOptions
) -> Iterator[tuple[InputChunk, "Predictions"]]:
    return ((chunk, _predict(model, chunk)) for chunk in _chunks(model, args, options))


def _chunks(model: "Model", args: argparse.Namespace, options: ReadOptions) -> Iterable[InputChunk]:
    if args.input:
        return read_inputs(args.input, model.inputs, options, model.optional_inputs)
    width = len(model.inputs)
    if len(args.texts) % width:
        raise UserError(
            f"This model scores pairs, so give it two texts a pair, not {len(args.texts)}."
        )
    # In an ASCII locale, Chinese arguments arrive as escaped bytes.
    texts = [text.encode(errors="surrogateescape").decode(errors="replace") for text in args.texts]
    return [InputChunk.from_columns({name: texts[i::width] for i, name in enumerate(model.inputs)})]


def _predict(model: "Model", chunk: InputChunk) -> "Predictions":
    columns = dict(chunk.columns)
    texts = [columns.pop(name) for name in model.inputs]
    return model.predict(*texts, **columns)


def _print(model: "Model", predictions: "Predictions", as_json: bool) -> None:
    if as_json:
        for row in predictions:
            print_json(row)
    elif predictions:
        shown = [key for key in model.handler.shown if key in predictions[0]]
        shown += ["truncated"] * any(row["truncated"] for row in predictions)
        inputs = zip(*predictions.inputs.values(), strict=True)
        rows = (
            [*(text[:200] for text in texts), *(_cell(row[key]) for key in shown)]
            for texts, row in zip(inputs, predictions, strict=True)
        )
        print_table([*predictions.inputs, *shown], rows)


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        return ", ".join(map(_item, value))
    return value


def _item(item: Any) -> str:
    if isinstance(item, dict):
        role = f" ({item['role']})" if item["role"] else ""
        canonical = f" → {item['canonical']}" if item["canonical"] != item["value"] else ""
        return f"{item['name']}{role}={item['value']}{canonical}"
    return f"{item:.4f}" if isinstance(item, float) else item
