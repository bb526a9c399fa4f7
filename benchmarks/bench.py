"""Run one contestant in a process of its own, and note its wall time and peak memory."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tfshorttext.data.datasets.loading import load_dataset
from tfshorttext.data.examples import Example, Splits, is_out_of_scope
from timing import Result, Work

HERE = Path(__file__).resolve().parent
# A child's peak memory starts at its parent's, so a small process stands between the two.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Bench:
    data_dir: str | None
    # Models and the peers' environment are kept here, so that a later suite can use them.
    folder: Path
    seeds: int
    skipped: Sequence[str]
    # Whether answers are timed in CPU seconds, which other programs on the machine disturb less.
    cpu_time: bool = False

    def splits(self, dataset: str) -> Splits:
        return load_dataset(dataset, self.data_dir)

    def data(self, dataset: str) -> Work:
        """Out-of-scope rows are left out, because the peers have no answer for them."""
        splits = self.splits(dataset)
        return {
            name: columns([row for row in part.rows if not is_out_of_scope(row.label)])
            for name, part in vars(splits).items()
            if part
        }

    def slot_data(self, dataset: str) -> Work:
        """A row's label is its slots, each as name, start and end."""
        parts = vars(self.splits(dataset)).items()
        return {name: span_columns(part.rows) for name, part in parts if part}

    def model(self, out: str, model: str, dataset: str, **settings: Any) -> str:
        """The folder of one of our models, which is trained only if it is not there yet."""
        if not any((self.folder / out).glob("*/saved_model.pb")):
            settings |= {"model": model, "dataset": dataset, "data_dir": self.data_dir}
            self.run("ours:export", out, {}, settings=settings)
        return str(self.folder / out)

    def run(self, contestant: str, out: str, work: Work, **more: Any) -> Result:
        """`contestant` is MODULE:FUNCTION. It may write into the folder named `out`."""
        module, function = contestant.split(":")
        folder = self.folder / out
        folder.mkdir(parents=True, exist_ok=True)
        file = self.folder / "work.json"
        more |= {"out": str(folder), "cpu_time": self.cpu_time}
        file.write_text(json.dumps(work | more), "utf-8")
        python = self._peers_python if module.startswith("peers.") else sys.executable
        cost = timed([python, "-m", module, function, file], cwd=HERE)
        return json.loads(file.with_suffix(".result").read_text()) | cost

    @cached_property
    def _peers_python(self) -> Path:
        environment = self.folder / "peers"
        if not (environment / "ready").exists():
            subprocess.run([sys.executable, "-m", "venv", environment], check=True)
            install = ["install", "--quiet", "--requirement", HERE / "peers/requirements.txt"]
            subprocess.run([environment / "bin/pip", *install], check=True)  # type: ignore[list-item]
            (environment / "ready").touch()
        return environment / "bin/python"


def columns(rows: Sequence[Example]) -> dict[str, list[Any]]:
    return {
        "texts": [row.text if row.text_b is None else [row.text, row.text_b] for row in rows],
        "labels": [row.label or row.answer for row in rows],
    }


def span_columns(rows: Sequence[Example]) -> dict[str, list[Any]]:
    in_order = (sorted(row.spans, key=lambda span: span.start) for row in rows)
    return columns(rows) | {"labels": [[[s.name, s.start, s.end] for s in own] for own in in_order]}


def timed(command: Sequence[Any], cwd: Path | None = None) -> Result:
    started = time.perf_counter()
    kilobytes = subprocess.check_output([sys.executable, "-c", _LAUNCHER, *command], cwd=cwd)
    return {"seconds": time.perf_counter() - started, "peak_megabytes": int(kilobytes) / 1024}
