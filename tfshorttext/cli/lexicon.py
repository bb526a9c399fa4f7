"""Add words, synonyms or regexes to a slot model without training, or list its lexicons."""

import argparse
import logging

from tfshorttext.cli.output import print_json
from tfshorttext.errors import UserError

log = logging.getLogger("tfshorttext")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("action", choices=("add", "list"), help="`add` writes the next version of DIR")
    add("model", metavar="DIR", help="a slot model's folder, or one version")
    add("lexicon", nargs="?", metavar="LEXICON", help="a slot's name, or one given to --lexicon")
    add("words", nargs="*", metavar="WORD", help="a word, WORD=VALUE, or a regex in quotes")
    add("--file", metavar="FILE", help="more words, one a line")
    add("--encoding", metavar="NAME", help="the file's encoding (default: detect)")
    syntax = parser.add_mutually_exclusive_group()
    for name, meaning in ("literal", "a word as it stands"), ("regex", "a regex"):
        told = f"every entry is {meaning}"
        syntax.add_argument(f"--{name}", dest="syntax", action="store_const", const=name, help=told)
    parser.set_defaults(syntax="auto")


def run(args: argparse.Namespace) -> None:
    from tfshorttext.data.read.entries import parse_entry
    from tfshorttext.data.read.wordlists import read_lines, read_words
    from tfshorttext.export.manifest import read_manifest
    from tfshorttext.tasks.slots.stored import lexicon_names
    from tfshorttext.workflows.lexicons import add_words

    if args.action == "list":
        if args.lexicon or args.file:
            raise UserError("`lexicon list` takes only the model's folder.")
        names = lexicon_names(args.model)
        return print_json({"lexicons": names}) if args.json else print(*names, sep="\n")
    read = read_lines if args.syntax == "regex" else read_words
    words = [*args.words, *(read(args.file, args.encoding) if args.file else [])]
    if not args.lexicon or not words:
        raise UserError("Name a lexicon, then give words or --file: lexicon add DIR city 北京 上海")
    version = add_words(args.model, args.lexicon, words, args.syntax)
    entries = [parse_entry(args.lexicon, word, args.syntax) for word in words]
    synonyms = [f"{entry.text} → {entry.canonical}" for entry in entries if entry.canonical]
    for kind, own in ("synonyms", synonyms), ("regexes", [e.text for e in entries if e.is_regex]):
        if own:
            log.info(
                f"Read as {kind} ({len(own):,}): {', '.join(own[:3])}{', ...' * (len(own) > 3)}"
            )
    added = read_manifest(version)["additions"][-1]["added"][args.lexicon]
    if args.json:
        return print_json({"path": str(version), "lexicon": args.lexicon, "added": added})
    return print(f"New in {args.lexicon}: {added:,} of {len(words):,}. Wrote {version}")
