"""The options and the result table that the commands which train share."""

import argparse
from typing import TYPE_CHECKING, Any

from tfshorttext.cli.output import print_json, print_table
from tfshorttext.cli.reading import add_read_options, read_options
from tfshorttext.errors import UserError

if TYPE_CHECKING:
    from tfshorttext.workflows.trained_model import Model


def add_files(parser: argparse.ArgumentParser, flag: str, text: str) -> None:
    parser.add_argument(flag, action="append", metavar="FILE", help=f"{text}; may be repeated")


def add_data_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_files(parser, "--train", "labelled rows to learn from")
    add_files(parser, "--dev", "rows to tune on, in place of a tenth of the training rows")
    add_files(parser, "--test", "rows to score the export on")
    add("--dataset", metavar="NAME", help="a public data set, such as bq or thucnews")
    add("--data-dir", metavar="DIR", help="where the data sets are (default: download)")


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--epochs", metavar="N", help="passes over the training rows")
    add("--seed", metavar="N", help="the same seed gives the same model (default: 0)")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="any other setting")
    add("--resume", action="store_true", help="go on from this command's last checkpoint")
    add("--replace", action="store_true", help="let another task or other labels take over --out")
    add_read_options(parser)


def settings_from(args: argparse.Namespace, *flags: str) -> dict[str, Any]:
    """`--set`, the flags that stand for a setting, and the options for reading files."""
    settings = {}
    for item in args.set:
        key, equals, value = item.partition("=")
        if not equals or hasattr(args, key) and key not in (*flags, "epochs", "seed"):
            raise UserError(f"--set takes a setting and its value, such as batch_size=32: {item!r}")
        settings[key.replace("-", "_")] = value
    named = {flag: getattr(args, flag) for flag in (*flags, "epochs", "seed")}
    return settings | {k: v for k, v in named.items() if v is not None} | vars(read_options(args))


def print_trained(model: "Model", as_json: bool) -> None:
    manifest = model.manifest
    part = next(iter(manifest["metrics"]), "")
    intervals = manifest.get("intervals", {}).get(part, {})
    weakest = manifest.get("weakest")
    verdict = manifest.get("verdict")
    if as_json:
        scores = {"metrics": model.metrics, "intervals": intervals, "weakest": weakest}
        judged = {"verdict": verdict} if verdict else {}
        print_json({"path": str(model.path), **scores, "measured_on": part or None, **judged})
        return
    if part:
        ranges = {name: f"{low:.3f} to {high:.3f}" for name, (low, high) in intervals.items()}
        rows = ((name, value, ranges.get(name)) for name, value in model.metrics.items())
        title = f"{part}, {manifest['data'][part]['rows']:,} rows"
        print_table(["metric", title, "95% interval"], rows)
    if weakest:
        print(f"The weakest label is {weakest[0]}: {weakest[1]:.0%} of its rows are found.")
    if verdict:
        print(
            f"On the same rows, {verdict['metric']} is {verdict['new']:.4f}, against "
            f"{verdict['old']:.4f} for version {verdict['against']}."
        )
    if is_held_back(model):
        print(f"Not published. It is kept, where no server looks, in {model.path}")
    else:
        print(f"Exported to {model.path}")


def is_held_back(model: "Model") -> bool:
    return "verdict" in model.manifest and not model.manifest["verdict"]["passed"]
