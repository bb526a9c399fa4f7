"""Score two models on one labelled file. Exits with 1 if the new one is worse beyond noise."""

import argparse
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import tfshorttext
from tfshorttext.cli.output import print_json, print_table
from tfshorttext.cli.reading import add_read_options, read_options

if TYPE_CHECKING:
    from tfshorttext.workflows.compare import Comparison

_SHOWN = 10
_CELL_CHARACTERS = 80


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("old", metavar="OLD", help="a model's folder, one version, or a URL")
    add("new", metavar="NEW", help="the model that would replace it")
    add("file", metavar="FILE", help="labelled rows that neither was trained on")
    add("--output", metavar="FILE", help="also write every fixed and broken row, as a table")
    add_read_options(parser)


def run(args: argparse.Namespace) -> int:
    reading = vars(read_options(args))
    result = tfshorttext.compare(args.old, args.new, args.file, args.output, **reading)
    # A reader that leaves early, such as `head`, must not turn "worse" into success.
    with suppress(BrokenPipeError):
        if args.json:
            print_json(result)
        else:
            _print(result, args.output)
    return int(result["worse"])


def _print(result: "Comparison", output: str | None) -> None:
    scores = (
        [
            name,
            s["old"],
            s["new"],
            f"{s['difference']:+.4f}",
            "{:+.4f} to {:+.4f}".format(*s["interval"]),
        ]
        for name, s in result["metrics"].items()
    )
    header = ["metric", "old", "new", "difference", "95% interval"]
    print_table(header, scores, f"Scores on {result['rows']:,} rows")
    if fallen := result["worse_classes"]:
        metric = fallen[0]["metric"]
        rows = (
            [one["kind"], one["name"][:_CELL_CHARACTERS], one["rows"], one["old"], one["new"]]
            for one in fallen[:_SHOWN]
        )
        header = ["kind", "name", "rows", f"old {metric}", f"new {metric}"]
        print_table(header, rows, _title("Got worse", fallen))
    _print_rows("Broken rows", result["broken"])
    _print_rows("Fixed rows", result["fixed"])
    if output:
        print(f"Every fixed and broken row is in {output}")
    found = "no different from the old one, as far as these rows can tell"
    if result["worse"] or result["better"]:
        found = f"{'worse' if result['worse'] else 'better'} than the old one, beyond noise"
    fixed, broken = len(result["fixed"]), len(result["broken"])
    print(f"The new model is {found}: {fixed:,} fixed, {broken:,} broken.")


def _print_rows(title: str, rows: list[dict[str, Any]]) -> None:
    from tfshorttext.workflows.changed_rows import in_words

    def cell(row: dict[str, Any], key: str) -> str:
        value = row[key]
        if key == "entities":
            value = "; ".join(f"{s['label']}={row['text'][s['start'] : s['end']]}" for s in value)
        elif key in ("old", "new"):
            value = in_words(value)
        return "" if value is None else str(value)[:_CELL_CHARACTERS]

    if rows:
        cells = ([cell(row, key) for key in row] for row in rows[:_SHOWN])
        print_table(list(rows[0]), cells, _title(title, rows))


def _title(title: str, items: list[Any]) -> str:
    return f"{title} ({_SHOWN} of {len(items):,})" if len(items) > _SHOWN else title
