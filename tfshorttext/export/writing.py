"""From a trained pipeline to a verified export."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

import tensorflow as tf

from tfshorttext.export import x86
from tfshorttext.export.card import PUBLIC_TEXTS
from tfshorttext.export.manifest import Manifest
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.runner import Columns
from tfshorttext.export.saving import save_pipeline, writing_into
from tfshorttext.export.session import LocalRunner
from tfshorttext.export.verify import AWKWARD, ExportError, answer_faults, graph_faults
from tfshorttext.export.warmup import write_warmup


def write_export(
    pipeline: Pipeline, folder: Path, probes: Columns, form: str
) -> tuple[LocalRunner, Manifest]:
    """Returns a runner that has the export loaded, and what the manifest says of its graph.

    `probes` are real rows, by input name, on which the export must give the pipeline's answers.
    Those come from the portable graph, so the x86 graph, where the runner takes it, is held to it.
    `form` is the setting `encoder_export`.
    """
    functions = save_pipeline(pipeline, folder, int8=form != "float32")
    if form == "int8_x86":
        x86.add_graph(folder)
    faults = list(graph_faults(folder))
    runner = LocalRunner(folder)
    for name, function in functions.items():
        columns = _probe(probes, runner.signatures[name].inputs)
        trained = function(**{key: tf.constant(texts) for key, texts in columns.items()})
        expected = {key: value.numpy() for key, value in trained.items()}
        rows = len(next(iter(columns.values())))
        faults += answer_faults(expected, runner.run(columns, name), rows, runner.has_int8)
    if faults:
        raise ExportError(f"The export failed its check: {'; '.join(dict.fromkeys(faults))}.")
    requests = {
        name: dict.fromkeys(signature.inputs, PUBLIC_TEXTS)
        for name, signature in runner.signatures.items()
    }
    with writing_into(folder) as path:
        write_warmup(Path(path), requests)
    signatures = {name: asdict(signature) for name, signature in runner.signatures.items()}
    return runner, {"labels": list(pipeline.labels), "signatures": signatures}


def _probe(probes: Columns, inputs: tuple[str, ...]) -> Mapping[str, list[str | bytes]]:
    rows = len(next(iter(probes.values())))
    return {name: [*probes.get(name, [""] * rows), *AWKWARD] for name in inputs}
