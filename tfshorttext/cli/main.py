"""Understand short Chinese and English text: intents, slots, and matching questions."""

import argparse
import gc
import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from tfshorttext.errors import UserError

COMMANDS = (
    "train",
    "evaluate",
    "compare",
    "predict",
    "check",
    "audit",
    "suggest",
    "models",
    "lexicon",
    "distill",
    "faq",
    "serve",
    "hardware",
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See `{self.prog} --help`.")


def main(arguments: Sequence[str] | None = None) -> None:
    _set_up_output()
    # Importing and tracing make millions of objects that live on. Searching them is slow.
    gc.set_threshold(200_000, 20, 20)
    status = None
    try:
        args = _parse(list(sys.argv[1:] if arguments is None else arguments))
        status = args.run(args)
        sys.stdout.flush()
    except UserError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)
    except BrokenPipeError:
        _drop_output()  # The reader, such as `head`, has what it wants.
    except OSError as error:
        place = f": {error.filename}" if error.filename else ""
        print(f"Error: {error.strerror or error}{place}.", file=sys.stderr)
        try:
            sys.stdout.flush()
        except OSError:
            _drop_output()
        sys.exit(2)
    if status:
        sys.exit(status)


def _drop_output() -> None:
    """Python would try again at exit to write what is left, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="tfshorttext", description=__doc__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    named = [name for name in COMMANDS if arguments[:1] == [name]]
    for name in named or COMMANDS:
        module = importlib.import_module(f"tfshorttext.cli.{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.add_argument("--json", action="store_true", help="print only JSON")
        command.set_defaults(run=module.run)
    # Only a command's own parser accepts options in the midst of its positional arguments.
    return command.parse_intermixed_args(arguments[1:]) if named else parser.parse_args(arguments)


def _set_up_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Programs read UTF-8 whatever the locale; a terminal shows what its locale can.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    log = logging.getLogger("tfshorttext")
    log.setLevel(logging.INFO)
    log.handlers = [logging.StreamHandler()]
    log.propagate = False


if __name__ == "__main__":
    main()
