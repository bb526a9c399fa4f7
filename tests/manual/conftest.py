"""Runs the manual's examples in an empty folder, as a reader would."""

import argparse
import configparser
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import tfshorttext
from manual_pages import ROOT
from tfshorttext.cli.main import _parse, main
from tfshorttext.serving.catalog import find_models

SERVER = "http://127.0.0.1:8501"
OTHER_ADDRESS = re.compile(r"\b(https?|grpcs?)://|curl +[^ /]*[.:]")


class Parsed(BaseException):
    pass


class Reader:
    """`before(code)` may make what an example needs, and `server()` gives a server's address."""

    def __init__(self, capsys, start_preview):
        self.capsys, self.start_preview = capsys, start_preview
        self.names, self.served = {"tfshorttext": tfshorttext}, "saved_models"
        self.before = lambda code: None

    def follow(self, examples):
        """Gives what each command printed, by the command's name."""
        printed = {}
        for language, code in examples:
            if OTHER_ADDRESS.search(code.replace(SERVER, "")):
                check_syntax(language, code)
            elif language == "python":
                self.run(code, self.python)
            elif re.match(r"(cd|cp|mv) ", code):
                self.run(code, lambda own: subprocess.run(["bash", "-ec", own], check=True))
            else:
                for line in filter(lambda own: shlex.split(own, True), code.splitlines()):
                    self.run(line, self.command)
                    printed[" ".join(line.split()[:2])] = self.capsys.readouterr().out
        return printed

    def run(self, code, how):
        self.before(code)
        try:
            if SERVER in code:
                with self.start_preview(Path(self.served)) as address:
                    how(code.replace(SERVER, address))
            else:
                how(code)
        except SystemExit as stop:
            assert not stop.code, f"{code}\n{self.capsys.readouterr().err}"

    def python(self, code):
        exec(code, self.names)

    def command(self, line):
        check_syntax("sh", line)
        words = shlex.split(re.sub(r"^(\w+=\S+ )+| [|>] .*", "", line), comments=True)
        program, arguments = words[0], words[1:]
        if program == "tfshorttext":
            self.tfshorttext(arguments)
        elif program == "python":
            run_script(arguments)
        elif program == "curl":
            subprocess.run([*words, "--fail", "--silent", "--noproxy", "*"], check=True)
        elif program == "make":
            subprocess.run([*words, "--dry-run", "-C", ROOT], check=True, capture_output=True)
        elif program == "pytest":
            assert all((ROOT / word).exists() for word in arguments if word.startswith("tests"))
        elif program == "pip":
            setup = configparser.ConfigParser()
            setup.read(ROOT / "setup.cfg")
            named = ",".join(re.findall(r"(?:\.|tfshorttext)\[(.*?)\]", line)).split(",")
            assert set(filter(None, named)) <= set(setup["options.extras_require"]), line

    def tfshorttext(self, arguments):
        # `serve` never returns, and `hardware` trains every model. Both have tests of their own.
        if arguments[0] == "serve" and "--compose" not in arguments:
            self.served = _parse(arguments).folder
            assert find_models(self.served)
        elif arguments[0] == "hardware":
            _parse(arguments)
        else:
            main(arguments)


def check_syntax(language, code):
    if language == "python":
        compile(code, "the example", "exec")
    else:
        subprocess.run(["bash", "-n", "-c", code], check=True)


def run_script(arguments):
    """A script that trains runs as `train` does. A benchmark stops once its options are parsed."""
    if arguments[0] == "-m":
        script, arguments = ROOT / "benchmarks" / arguments[1] / "__main__.py", arguments[1:]
    else:
        script = ROOT / arguments[0]
    source = script.read_text("utf-8")

    def parse_and_stop(*given):
        raise Parsed(parse(*given))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", arguments)
        patch.setattr(sys, "path", [str(script.parent), str(ROOT / "benchmarks"), *sys.path])
        if "tfshorttext.cli.main" in source:
            runpy.run_path(script, run_name="__main__")
        elif method := re.search(r"\bparse_(intermixed_)?args\b", source):
            parse = getattr(argparse.ArgumentParser, method[0])
            patch.setattr(argparse.ArgumentParser, method[0], parse_and_stop)
            with pytest.raises(Parsed):
                runpy.run_path(str(script), run_name="__main__")


@pytest.fixture
def reader(cli, capsys, start_preview, tmp_path, monkeypatch):
    """It takes `cli` for its resetting of the log."""
    monkeypatch.chdir(tmp_path)
    return Reader(capsys, start_preview)
