"""A trained model, on disk or behind a server."""

import difflib
import logging
import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tfshorttext.data.examples import Example, Examples
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read.inputs import read_inputs
from tfshorttext.data.read.labelled import read_examples
from tfshorttext.errors import UserError
from tfshorttext.export.endpoints import TIMEOUT_SECONDS
from tfshorttext.export.manifest import Manifest, read_manifest
from tfshorttext.export.runner import DEFAULT_SIGNATURE, Outputs, Runner
from tfshorttext.export.session import LocalRunner
from tfshorttext.export.versions import StrPath, find_version
from tfshorttext.reports.results import Evaluation, Predictions
from tfshorttext.serving.rows import run_rows, to_rows
from tfshorttext.tasks.registry import TASKS, task_with_outputs

if TYPE_CHECKING:
    import keras

log = logging.getLogger("tfshorttext")


class Model:
    """Runs an exported SavedModel. `path` and `manifest` are empty for one on a server."""

    def __init__(
        self, runner: Runner, path: Path | None = None, manifest: Manifest | None = None
    ) -> None:
        self.runner, self.path = runner, path
        self.manifest: Manifest = manifest or {}
        default = runner.signatures[DEFAULT_SIGNATURE]
        self.inputs = tuple(sorted(default.inputs))
        recorded = self.manifest.get("task")
        self.handler = TASKS[recorded] if recorded else task_with_outputs(default.outputs)
        self.task = self.handler.name

    def __repr__(self) -> str:
        return f"<tfshorttext {self.task} model at {self.path or 'a server'}>"

    @cached_property
    def labels(self) -> list[str]:
        if self.manifest or "labels" not in self.runner.signatures:
            return self.manifest.get("labels", [])
        return run_rows(self.runner, {"text": [""]}, "labels", to_rows)[0]["labels"]

    @property
    def metrics(self) -> dict[str, float]:
        """As measured after training: on the test part if there was one, else on held-out rows."""
        return next(iter(self.manifest.get("metrics", {}).values()), {})

    @property
    def optional_inputs(self) -> tuple[str, ...]:
        """The inputs that `predict` takes from a file which has them."""
        return ("answer",) if "with_answer" in self.runner.signatures else ()

    def predict(self, texts: Any, text_b: Any = None, **extra: Any) -> Predictions:
        """One dict for each text, in order.

        `texts` is a string, a list of strings, a DataFrame or a `Path`. Pairs are a list of
        2-tuples, or two lists. `answer=` or `intent=` gives one more string for each text.
        """
        columns = self._columns(texts, text_b)
        columns |= {name: _strings(value) for name, value in extra.items() if value is not None}
        if len({len(column) for column in columns.values()}) > 1:
            sizes = ", ".join(f"{len(column)} for {name}" for name, column in columns.items())
            raise UserError(f"The inputs must have the same length, but there are {sizes}.")
        signature = self._signature(columns)
        if "intent" in columns:
            _require_known(columns["intent"], self.labels)
        rows = run_rows(self.runner, columns, signature, self.handler.decode)
        return Predictions(rows, columns)

    def predict_rows(self, rows: Sequence[Example], **hints: Any) -> Predictions:
        return self.predict(*self.handler.columns(rows).values(), **hints)

    def evaluate(self, data: Any, **reading: Any) -> Evaluation:
        """Score a labelled file, DataFrame or `Examples`. `reading` is as for `ReadOptions`."""
        from tfshorttext.tasks.scoring import score

        examples = data
        if not isinstance(data, Examples):
            examples = read_examples(data, ReadOptions(**reading), self.task, self.labels)
            for note in examples.notes:
                log.info(note)
        predictions = self.predict_rows(examples.rows)
        metrics = score(examples, predictions, self.labels)
        metrics |= self.handler.hinted_metrics(self, examples, predictions)
        if unseen := metrics.get("unseen_labels"):
            log.warning(f"Never seen in training, so counted as errors: {', '.join(unseen)}")
        return Evaluation(metrics, examples, predictions, self.manifest, self.path)

    def features(self, texts: Any, text_b: Any = None) -> Outputs:
        """The tensors that the text ops give the Keras network, as one padded batch."""
        return self.runner.run(self._columns(texts, text_b), "features")

    def keras_model(self, name: str = "network") -> "keras.Model":
        """The trained Keras graph, rebuilt from the export."""
        from tfshorttext.export.saving import load_network

        if self.path is None:
            raise UserError("A served model has no Keras graph here. Load its folder instead.")
        return load_network(self.path, name)

    def _columns(self, texts: Any, text_b: Any) -> dict[str, list[str]]:
        if isinstance(texts, os.PathLike) or hasattr(texts, "columns"):
            columns: dict[str, list[str]] = {name: [] for name in self.inputs}
            for chunk in read_inputs(texts, self.inputs, ReadOptions(), self.optional_inputs):
                for name, values in chunk.columns.items():
                    columns.setdefault(name, []).extend(values)
            return columns
        if len(self.inputs) == 1:
            if text_b is not None:
                raise UserError(f"A {self.task} model takes one text a row, not a pair.")
            return {"text": _strings(texts)}
        if text_b is None:
            pairs: list[Any] = [texts] if isinstance(texts, str) else list(texts)
            if any(isinstance(pair, str) or len(pair) != 2 for pair in pairs):
                raise UserError("This model scores pairs. Give it [(a, b), ...], or two lists.")
            texts, text_b = [a for a, _ in pairs], [b for _, b in pairs]
        return {"text_a": _strings(texts), "text_b": _strings(text_b)}

    def _signature(self, names: Iterable[str]) -> str:
        for name in (DEFAULT_SIGNATURE, "with_answer", "with_intent"):
            signature = self.runner.signatures.get(name)
            if signature and set(signature.inputs) == set(names):
                return name
        raise UserError(f"This model has no signature that takes {' and '.join(names)}.")


def load(source: StrPath, timeout: float = TIMEOUT_SECONDS) -> Model:
    """Open a model's folder (its newest version), one version, or a served model's URL."""
    if "://" in str(source):
        from tfshorttext.serving.remote import connect

        return Model(connect(str(source), timeout))
    version = find_version(source)
    manifest = read_manifest(version)
    return Model(LocalRunner(version), version, manifest)


def _require_known(intents: list[str], labels: list[str]) -> None:
    """A blank intent leaves the choice to the model."""
    if unknown := sorted(set(intents) - {"", *labels}):
        shown = ", ".join(difflib.get_close_matches(unknown[0][:200], labels, 10, 0))
        raise UserError(f"This model has no intent {unknown[0][:80]!r}. The closest are: {shown}.")


def _strings(values: str | Sequence[str]) -> list[str]:
    texts = (
        list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    )
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise UserError(f"Texts must be strings, but item {index} is {text!r}.")
    return texts  # type: ignore[return-value]
