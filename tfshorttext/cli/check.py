"""Show how a data file is read, and what in it could spoil a model."""

import argparse

from tfshorttext.cli.output import print_json, print_table
from tfshorttext.cli.reading import add_read_options, read_options
from tfshorttext.data.checks.findings import Findings

_LABELS_SHOWN = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="+", metavar="FILE", help="the training data: files or folders"
    )
    parser.add_argument("--dev", metavar="FILE", help="a dev file to compare with it")
    parser.add_argument("--test", metavar="FILE", help="a test file to compare with it")
    add_read_options(parser)


def run(args: argparse.Namespace) -> None:
    from tfshorttext.data.checks.problems import check
    from tfshorttext.data.read.labelled import read_examples

    options = read_options(args)
    train = read_examples(args.file, options)
    known = {label for row in train.rows for label in row.all_labels}
    others = (p and read_examples(p, options, train.task, known) for p in (args.dev, args.test))
    findings = check(train, *others)
    if args.json:
        print_json(findings.to_json())
    else:
        _print(train.source, findings)


def _print(file: str, findings: Findings) -> None:
    print(f"{file}: {findings.task}, {findings.rows:,} rows", *findings.notes, sep="\n")
    lengths = ", ".join(f"{name} {length:,}" for name, length in findings.lengths.items())
    print(f"Characters in a text: {lengths}.")
    if findings.answers:
        print(f"Different answers: {findings.answers:,}.")
    _print_counts("label", findings.labels, findings.rows)
    _print_counts("slot", findings.slots, sum(findings.slots.values()))
    for warning in findings.warnings:
        print(f"Warning: {warning}")
    if not findings.warnings:
        print("No problems found.")


def _print_counts(kind: str, counts: dict[str, int], total: int) -> None:
    rows = list(counts.items())
    if len(rows) > _LABELS_SHOWN:
        rest = rows[_LABELS_SHOWN - 1 :]
        rows[_LABELS_SHOWN - 1 :] = [(f"({len(rest):,} more)", sum(count for _, count in rest))]
    if rows:
        cells = ((name, f"{count:,}", f"{count / total:.1%}") for name, count in rows)
        print_table((kind, "count", "share"), cells)
