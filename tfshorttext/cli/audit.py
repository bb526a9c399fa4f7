"""Find the rows whose label is probably wrong, and the labels that overlap."""

import argparse

import tfshorttext
from tfshorttext.cli.output import print_first, print_json
from tfshorttext.cli.reading import add_read_options, read_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="rows with intents, or labelled pairs")
    add("--output", metavar="FILE", help="write every row, suspects first, as a table to correct")
    add("--correct", action="store_true", help="in --output, replace labels that are likely wrong")
    add(
        "--encoder",
        default="auto",
        metavar="NAME",
        help="a pretrained encoder, or none to download nothing (default: auto, for small files)",
    )
    add_read_options(parser)


def run(args: argparse.Namespace) -> None:
    options = {"encoder": args.encoder, "correct": args.correct, **vars(read_options(args))}
    result = tfshorttext.audit(args.files, args.output, **options)
    if args.json:
        print_json(result)
        return
    suspects = result["suspects"]
    print_first("Suspects", suspects, hidden=("text_a", "answer", "entities"))
    overlaps = [
        one | {"labels": " / ".join(one["labels"]), "examples": one["examples"][0]}
        for one in result["overlaps"]
    ]
    print_first("Labels that overlap", overlaps)
    print(
        f"Of {result['rows']:,} rows, {len(suspects):,} are suspects, and "
        f"{result['likely_wrong']:,} of those are likelier wrong than right."
    )
    if args.output:
        print(f"Every row is in {args.output}. Correct its label column, and train on it.")
