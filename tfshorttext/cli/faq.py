"""Export a model that answers from a table of questions and answers."""

import argparse

import tfshorttext
from tfshorttext.cli.training import add_files, add_run_options, print_trained, settings_from
from tfshorttext.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("knowledge", nargs="?", metavar="KNOWLEDGE_FILE", help="(default: the bundled sample)")
    add("--out", metavar="DIR", default="saved_models/faq", help="gets the next version")
    add("--update", action="store_true", help="give DIR's model these entries, with no training")
    add("--model", choices=("accurate", "fast"), help="fast needs no download (default: accurate)")
    add("--encoder", metavar="NAME", help="a sentence encoder: a hub name or a folder")
    add("--similarity-model", metavar="DIR", help="an exported pair model to rerank with")
    add_files(parser, "--dev", "real messages and their answers, to set the threshold on")
    add_files(parser, "--test", "messages and their answers, to score the export on")
    add_run_options(parser)


def run(args: argparse.Namespace) -> None:
    settings = settings_from(args, "encoder", "similarity_model") | {"replace": args.replace}
    training = {name: getattr(args, name) for name in ("model", "dev", "test", "resume")}
    if not args.update:
        model = tfshorttext.build_faq(args.knowledge, args.out, **training, **settings)
    elif any(training.values()):
        raise UserError("--update trains nothing: drop --model, --dev, --test and --resume.")
    else:
        model = tfshorttext.update_faq(args.knowledge, args.out, **settings)
    print_trained(model, args.json)
