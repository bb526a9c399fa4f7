"""Train a model and export it as a SavedModel that takes raw text."""

import argparse

import tfshorttext
from tfshorttext.cli.output import print_json, print_table
from tfshorttext.cli.training import (
    add_data_options,
    add_run_options,
    is_held_back,
    print_trained,
    settings_from,
)
from tfshorttext.errors import UserError

_SETTING_FLAGS = {
    "encoder": ("NAME", "a BERT or ALBERT: a hub name, a KerasHub preset or a folder"),
    "vectors": ("FILE", "initial word vectors, as word2vec, GloVe or fastText"),
    "augment": ("Nx", "pairs: train on N times as many rows, such as 2x or 5x"),
    "thesaurus": ("FILE", "synonyms for --augment: Cilin, or one group a line"),
    "intent_model": ("DIR", "slots: an exported classifier to take the intent from"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", nargs="?", metavar="MODEL", help="see `tfshorttext models` (default: accurate)")
    add_data_options(parser)
    add("--out", metavar="DIR", help="gets the next version (default: saved_models/MODEL)")
    add(
        "--only-if-better",
        action="store_true",
        help="publish only if it scores at least as well as --out's newest version, else exit 1",
    )
    add("--keep-examples", action="store_true", help="store the training texts, for --explain")
    add("--recipe", default="default", metavar="NAME", help="default, or paper")
    add("--folds", type=int, metavar="K", help="cross-validate instead of exporting")
    for name, (metavar, text) in _SETTING_FLAGS.items():
        add(f"--{name.replace('_', '-')}", metavar=metavar, help=text)
    add(
        "--lexicon",
        dest="lexicons",
        action="append",
        metavar="NAME=FILE",
        help="slots: a word list",
    )
    add_run_options(parser)


def run(args: argparse.Namespace) -> int:
    shared = {"dataset": args.dataset, "data_dir": args.data_dir, "recipe": args.recipe}
    shared |= settings_from(args, *_SETTING_FLAGS, "lexicons")
    if args.folds is None:
        parts = args.train, args.dev, args.test
        flags = "resume", "replace", "only_if_better", "keep_examples"
        shared |= {key: getattr(args, key) for key in flags}
        model = tfshorttext.train(args.model, *parts, out=args.out, **shared)
        print_trained(model, args.json)
        return int(is_held_back(model))
    if args.dev or args.test or args.resume:
        raise UserError("--folds makes its own parts, and takes no --dev, --test or --resume.")
    if args.replace or args.only_if_better:
        raise UserError("--folds publishes nothing, and takes no --replace or --only-if-better.")
    if args.keep_examples:
        raise UserError("--folds exports nothing, and takes no --keep-examples.")
    result = tfshorttext.cross_validate(args.model, args.train, args.folds, **shared)
    if args.json:
        print_json({"path": None, **result})
    else:
        rows = ((name, mean, result["spread"][name]) for name, mean in result["metrics"].items())
        print_table(["metric", f"mean of {args.folds} folds", "standard deviation"], rows)
    return 0
