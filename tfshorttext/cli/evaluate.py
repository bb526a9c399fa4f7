"""Score an exported model on a labelled file."""

import argparse

import tfshorttext
from tfshorttext.cli.output import print_json, print_table
from tfshorttext.cli.reading import add_read_options, read_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="DIR", help="a model's folder, one version, or a URL")
    parser.add_argument("file", metavar="FILE", help="labelled rows")
    parser.add_argument("--report", metavar="FILE.html", help="also write a page of charts")
    parser.add_argument(
        "--mistakes", metavar="FILE", help="also write every wrong row: .xlsx, .csv, .tsv or .jsonl"
    )
    add_read_options(parser)


def run(args: argparse.Namespace) -> None:
    from tfshorttext.reports.mistakes import mistakes_path
    from tfshorttext.reports.pages import report_path
    from tfshorttext.tasks.scoring import headline

    if args.report:
        report_path(args.report)
    if args.mistakes:
        mistakes_path(args.mistakes, args.file)
    model = tfshorttext.load(args.model)
    evaluation = model.evaluate(args.file, **vars(read_options(args)))
    evaluation.origin = model.path or args.model
    if args.report:
        evaluation.write_report(args.report)
    if args.mistakes:
        evaluation.write_mistakes(args.mistakes)
    if args.json:
        print_json(evaluation)
        return
    for kind in ("class", "slot"):
        if scores := evaluation.get(f"per_{kind}"):
            header = [kind, *next(iter(scores.values()))]
            print_table(header, ([name, *values.values()] for name, values in scores.items()))
    print_table(["metric", f"{evaluation['rows']:,} rows"], headline(evaluation).items())
