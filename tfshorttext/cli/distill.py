"""Teach a small, fast model from a trained one."""

import argparse

import tfshorttext
from tfshorttext.cli.output import print_json, print_table
from tfshorttext.cli.training import add_data_options, add_run_options, settings_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("teacher", metavar="TEACHER_DIR", help="a model's folder, one version, or a URL")
    add_data_options(parser)
    add("--unlabelled", metavar="FILE", help="more texts for the teacher to label")
    add("--copies", type=int, metavar="N", help="mixed texts to add (default: up to 25,000 rows)")
    add("--out", metavar="DIR", required=True, help="gets the student as its next version")
    add_run_options(parser)


def run(args: argparse.Namespace) -> None:
    names = ("train", "dev", "test", "dataset", "data_dir", "unlabelled", "copies", "out", "resume")
    options = {name: getattr(args, name) for name in (*names, "replace")}
    student, figures = tfshorttext.distill(args.teacher, **options, **settings_from(args))
    if args.json:
        print_json({"path": str(student.path), "metrics": student.metrics, **figures})
        return
    rows = ((name, figures["teacher"].get(name), own) for name, own in figures["student"].items())
    print_table(["metric", "teacher", "student"], rows)
    print(f"Exported to {student.path}")
