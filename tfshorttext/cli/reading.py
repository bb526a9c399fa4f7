"""The options for reading a data file, shared by every command that reads one."""

import argparse
from dataclasses import fields
from typing import get_args

from tfshorttext.data.examples import TaskName
from tfshorttext.data.options import Format, ReadOptions, Unit


def add_read_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading files",
        "Needed only where the file does not tell. A COLUMN is a name, or a number from 1.",
    )
    add = group.add_argument
    add("--task", choices=get_args(TaskName), help="what the rows are for")
    add("--text-column", metavar="COLUMN", help="the text, or a pair's first sentence")
    add("--text-b-column", metavar="COLUMN", help="a pair's second sentence")
    add("--label-column", metavar="COLUMN", help="the label or intent; A,B names several")
    add("--answer-column", metavar="COLUMN", help="the answer to a question")
    add("--out-of-scope-label", metavar="NAME", help="the label of messages that fit no intent")
    add("--label-separator", metavar="TEXT", help="what parts several labels in a cell, or none")
    add("--level-separator", metavar="TEXT", help="what parts a label's levels, if not ##")
    add("--where", metavar="COLUMN=VALUE", help="only these rows; put commas between values")
    add("--offsets", choices=get_args(Unit), help="what the offsets of slots count")
    add("--header", action=argparse.BooleanOptionalAction, help="whether a row names the columns")
    add("--sheet", metavar="NAME", help="the Excel sheet, or the key of a list in a JSON object")
    add("--encoding", metavar="NAME", help="such as utf-8, gbk, big5 or utf-16-le")
    add("--input-format", choices=get_args(Format), metavar="NAME", help="one of %(choices)s")


def add_examples_option(parser: argparse.ArgumentParser, text: str) -> None:
    default = "may be repeated (default: those of `train --keep-examples`)"
    parser.add_argument("--examples", action="append", metavar="FILE", help=f"{text}; {default}")


def read_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(**{field.name: getattr(args, field.name) for field in fields(ReadOptions)})
