"""List the models, or show one model's settings."""

import argparse

from tfshorttext.cli.output import print_json, print_table
from tfshorttext.models.registry import BORROWED, MODELS, find_model, tasks_of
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
        for task, lender in BORROWED.items():
            print(f"Every model for {lender} also trains on {task} data.")


def _show_settings(name: str, as_json: bool) -> None:
    specs = [find_model(name, task) for task in tasks_of(name)]
    start_tensorflow()
    from tfshorttext.tasks.settings import resolve

    resolved = {
        spec.task: {recipe: resolve(spec, recipe, {}) for recipe in spec.module.RECIPES}
        for spec in specs
    }
    if as_json:
        print_json({task: {k: s.flat() for k, s in own.items()} for task, own in resolved.items()})
        return
    for task, recipes in resolved.items():
        values = [settings.flat() for settings in recipes.values()]
        rows = (
            [key, *(str(own.get(key, "(unused)")) for own in values), meaning]
            for key, meaning in recipes["default"].meanings().items()
            if any(key in own for own in values)
        )
        print_table(["setting", *recipes, "meaning"], rows, f"{name}, for {task}")
