"""One experiment, and the JSON file that keeps the result of each of its seeds."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

DOCS = Path(__file__).resolve().parents[2] / "docs"
RESULTS = DOCS / "results"

Result = dict[str, Any]


@dataclass(frozen=True)
class Trial:
    """`method` is a key of `METHODS`. Equal trials share their results."""

    model: str
    dataset: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    method: str = "exported"
    seeds: int = 1

    @property
    def name(self) -> str:
        parts = [self.model, *(f"{key}={value}" for key, value in self.settings.items())]
        parts += [self.method] * (self.method != "exported")
        return f"{self.dataset}/{re.sub(r'[^a-zA-Z0-9=.,_-]+', '-', ','.join(parts))}"

    def file(self, seed: int) -> Path:
        return RESULTS / f"{self.name}.{seed}.json"

    def results(self) -> list[Result]:
        files = (self.file(seed) for seed in range(self.seeds))
        return [json.loads(file.read_text("utf-8")) for file in files if file.exists()]

    def save(self, seed: int, result: Result) -> None:
        file = self.file(seed)
        file.parent.mkdir(parents=True, exist_ok=True)
        rounded = json.loads(json.dumps(result), parse_float=lambda text: round(float(text), 4))
        partial = file.with_suffix(".partial")
        partial.write_text(json.dumps(rounded, ensure_ascii=False) + "\n", "utf-8")
        partial.replace(file)
