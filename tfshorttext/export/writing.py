"""From a trained pipeline to a verified version folder."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path

import tensorflow as tf

from tfshorttext.export.card import PUBLIC_TEXTS, write_records
from tfshorttext.export.manifest import Manifest
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.runner import Columns
from tfshorttext.export.saving import save_pipeline, writing_into
from tfshorttext.export.session import LocalRunner
from tfshorttext.export.verify import ExportError, answer_faults, graph_faults
from tfshorttext.export.versions import publish, staging
from tfshorttext.export.warmup import write_warmup

# Every signature is tried on these, beside real rows.
_AWKWARD = (b"", "😀".encode(), b"\xff\xfe")


def export(
    pipeline: Pipeline,
    out: Path,
    probes: Columns,
    describe: Callable[[LocalRunner], Manifest],
    workspace: Path | None = None,
) -> tuple[Path, LocalRunner]:
    """Write the next version of `out`, and return it with a runner that has it loaded.

    `probes` are real rows, by input name, on which the export must give the pipeline's answers.
    `describe` gives the manifest, and may run the export to measure it.
    """
    with staging(workspace or out) as folder:
        functions = save_pipeline(pipeline, folder)
        faults = list(graph_faults(folder))
        runner = LocalRunner(folder)
        for name, function in functions.items():
            columns = _probe(probes, runner.signatures[name].inputs)
            trained = function(**{key: tf.constant(texts) for key, texts in columns.items()})
            expected = {key: value.numpy() for key, value in trained.items()}
            rows = len(next(iter(columns.values())))
            faults += answer_faults(expected, runner.run(columns, name), rows)
        if faults:
            raise ExportError(f"The export failed its check: {'; '.join(dict.fromkeys(faults))}.")
        signatures = {name: asdict(signature) for name, signature in runner.signatures.items()}
        manifest: Manifest = {
            **describe(runner),
            "labels": list(pipeline.labels),
            "signatures": signatures,
        }
        requests = {
            name: dict.fromkeys(signature.inputs, PUBLIC_TEXTS)
            for name, signature in runner.signatures.items()
        }
        with writing_into(folder) as path:
            write_warmup(Path(path), requests)
        write_records(folder, out.resolve().name, manifest)
        return publish(folder, out), runner


def _probe(probes: Columns, inputs: tuple[str, ...]) -> Mapping[str, list[str | bytes]]:
    rows = len(next(iter(probes.values())))
    return {name: [*probes.get(name, [""] * rows), *_AWKWARD] for name in inputs}
