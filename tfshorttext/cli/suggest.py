"""Choose the messages most worth labelling, and group unknown ones into candidate intents."""

import argparse

import tfshorttext
from tfshorttext.cli.output import print_first, print_json
from tfshorttext.cli.reading import add_examples_option, add_read_options, read_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="DIR", help="a model's folder, one version, or a URL")
    add("--input", required=True, metavar="FILE", help="the log: a table, lines, or - for stdin")
    add("--count", type=int, default=100, metavar="N", help="how many to choose (default: 100)")
    add("--output", metavar="FILE", help="write them, with the model's guesses, as a table")
    add("--groups", metavar="FILE", help="write the candidate intents' messages as a table")
    add_examples_option(parser, "rows that are labelled already")
    add_read_options(parser)


def run(args: argparse.Namespace) -> None:
    options = {"examples": args.examples, "groups": args.groups, **vars(read_options(args))}
    result = tfshorttext.suggest(args.model, args.input, args.count, args.output, **options)
    if args.json:
        print_json(result)
        return
    print_first("Worth labelling", result["suggestions"], hidden=("entities",))
    groups = [
        one | {"key_words": ", ".join(one["key_words"]), "examples": "\n".join(one["examples"])}
        for one in result["groups"]
    ]
    print_first("Candidate intents", groups, hidden=("messages",))
    known = f", after leaving out {result['known']:,} known ones" * bool(result["known"])
    print(
        f"Chose {len(result['suggestions']):,} of {result['messages']:,} different messages in "
        f"{result['lines']:,} lines{known}."
    )
    if args.output:
        print(f"They are in {args.output}. Correct the guesses there, and train on it too.")
