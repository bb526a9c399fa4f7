"""One experiment, and the JSON file that keeps the result of each of its seeds."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
DOCS, RESULTS = ROOT / "docs", ROOT / "results"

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

    def result(self, seed: int) -> Result | None:
        file = self.file(seed)
        return json.loads(file.read_text("utf-8")) if file.exists() else None

    def results(self) -> list[Result]:
        return list(filter(None, map(self.result, range(self.seeds))))

    def save(self, seed: int, commit: str, result: Result, resolved: Mapping[str, Any]) -> None:
        """`resolved` has the value that each setting took, from the recipe or from this trial."""
        file = self.file(seed)
        file.parent.mkdir(parents=True, exist_ok=True)
        rounded = json.loads(json.dumps(result), parse_float=lambda text: round(float(text), 4))
        named = {"model": self.model, "dataset": self.dataset, "method": self.method, "seed": seed}
        settings = {**named, "recipe": "default", **resolved, **self.settings}
        record = {"commit": commit, **rounded, "settings": settings}
        partial = file.with_suffix(".partial")
        partial.write_text(json.dumps(record, ensure_ascii=False) + "\n", "utf-8")
        partial.replace(file)
