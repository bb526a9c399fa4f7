"""The options and the result table that the commands which train share."""

import argparse
from typing import TYPE_CHECKING, Any

from tfshorttext.cli.output import print_json, print_table
from tfshorttext.cli.reading import add_read_options, read_options
from tfshorttext.errors import UserError

if TYPE_CHECKING:
    from tfshorttext.workflows.trained_model import Model


def add_data_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--train", metavar="FILE", help="labelled rows to learn from")
    add("--dev", metavar="FILE", help="rows to tune on (default: a tenth of the training rows)")
    add("--test", metavar="FILE", help="rows to score the export on")
    add("--dataset", metavar="NAME", help="a public data set, such as bq or thucnews")
    add("--data-dir", metavar="DIR", help="where the data sets are (default: download)")


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--epochs", metavar="N", help="passes over the training rows")
    add("--seed", metavar="N", help="the same seed gives the same model (default: 0)")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="any other setting")
    add("--resume", action="store_true", help="go on from this command's last checkpoint")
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
    if as_json:
        scores = {"metrics": model.metrics, "intervals": intervals, "weakest": weakest}
        print_json({"path": str(model.path), **scores, "measured_on": part or None})
        return
    if part:
        ranges = {name: f"{low:.3f} to {high:.3f}" for name, (low, high) in intervals.items()}
        rows = ((name, value, ranges.get(name)) for name, value in model.metrics.items())
        title = f"{part}, {manifest['data'][part]['rows']:,} rows"
        print_table(["metric", title, "95% interval"], rows)
    if weakest:
        print(f"The weakest label is {weakest[0]}: {weakest[1]:.0%} of its rows are found.")
    print(f"Exported to {model.path}")
