"""Check that this machine's GPU, or its CPU, trains every family of models."""

import argparse
import sys
from dataclasses import asdict

from tfshorttext.cli.output import print_json, print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", nargs="?", metavar="MODEL", help="check only this model")
    add("--task", help="check only the models for this task")
    add("--encoder", metavar="NAME", help="for the models that have one (default: their own)")
    add("--precision", help="such as float32 or mixed_float16 (default: as in training)")


def run(args: argparse.Namespace) -> None:
    from tfshorttext.workflows.hardware import check_hardware, families

    settings = {key: value for key in ("encoder", "precision") if (value := getattr(args, key))}
    outcomes = list(check_hardware(families(args.model, args.task), **settings))
    from tfshorttext.training.devices import describe_devices, gpu_fault

    devices, unused = describe_devices(), gpu_fault()
    if args.json:
        print_json({"devices": devices, "gpu_fault": unused, "models": [*map(asdict, outcomes)]})
    else:
        rows = (
            (o.model, o.task, o.first_loss, o.last_loss, f"{o.seconds:.0f}", o.fault or "passed")
            for o in outcomes
        )
        header = ["model", "task", "first loss", "last loss", "seconds", "result"]
        print_table(header, rows, f"Trained on {devices}")
        if unused:
            print(unused)
    if unused or any(outcome.fault for outcome in outcomes):
        sys.exit(1)
