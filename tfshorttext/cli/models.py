"""List the models, or show one model's settings."""

import argparse

from tfshorttext.cli.output import print_json, print_table
from tfshorttext.models.registry import MODELS, find_model, tasks_of
from tfshorttext.runtime import start_tensorflow


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", nargs="?", metavar="MODEL", help="show this model's settings")


def run(args: argparse.Namespace) -> None:
    if args.model:
        _show_settings(args.model, args.json)
    elif args.json:
        print_json([{"name": e.name, "task": e.task, "summary": e.summary} for e in MODELS])
    else:
        print_table(["model", "task", "summary"], ((e.name, e.task, e.summary) for e in MODELS))


def _show_settings(name: str, as_json: bool) -> None:
    entries = [find_model(name, task) for task in tasks_of(name)]
    start_tensorflow()
    from tfshorttext.tasks.settings import resolve

    settings = {
        entry.task: {recipe: resolve(entry, recipe, {}).flat() for recipe in entry.module.RECIPES}
        for entry in entries
    }
    if as_json:
        print_json(settings)
        return
    for task, recipes in settings.items():
        rows = ([key, *(str(r[key]) for r in recipes.values())] for key in recipes["default"])
        print_table(["setting", *recipes], rows, f"{name}, for {task}")
