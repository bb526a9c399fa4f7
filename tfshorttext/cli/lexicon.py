"""Add words to a slot model's lexicon without training, or list its lexicons."""

import argparse

from tfshorttext.cli.output import print_json
from tfshorttext.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("action", choices=("add", "list"), help="`add` writes the next version of DIR")
    add("model", metavar="DIR", help="a slot model's folder, or one version")
    add("lexicon", nargs="?", metavar="LEXICON", help="a slot's name, or one given to --lexicon")
    add("words", nargs="*", metavar="WORD", help="quote an entry that has spaces")
    add("--file", metavar="FILE", help="more words, one a line")
    add("--encoding", metavar="NAME", help="the file's encoding (default: detect)")


def run(args: argparse.Namespace) -> None:
    from tfshorttext.data.read.wordlists import read_words
    from tfshorttext.export.manifest import read_manifest
    from tfshorttext.tasks.slots.stored import lexicon_names
    from tfshorttext.workflows.lexicons import add_words

    if args.action == "list":
        if args.lexicon or args.file:
            raise UserError("`lexicon list` takes only the model's folder.")
        names = lexicon_names(args.model)
        return print_json({"lexicons": names}) if args.json else print(*names, sep="\n")
    words = [*args.words, *(read_words(args.file, args.encoding) if args.file else [])]
    if not args.lexicon or not words:
        raise UserError("Name a lexicon, then give words or --file: lexicon add DIR city 北京 上海")
    version = add_words(args.model, args.lexicon, words)
    added = read_manifest(version)["additions"][-1]["added"][args.lexicon]
    if args.json:
        return print_json({"path": str(version), "lexicon": args.lexicon, "added": added})
    return print(f"New in {args.lexicon}: {added:,} of {len(words):,}. Wrote {version}")
