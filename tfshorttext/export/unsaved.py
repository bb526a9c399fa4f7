"""Run a pipeline that has not been exported."""

from typing import Any

import tensorflow as tf

from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.runner import DEFAULT_SIGNATURE, Columns, Outputs, Signature
from tfshorttext.export.saving import traced


class PipelineRunner:
    def __init__(self, pipeline: Pipeline) -> None:
        wanted = pipeline.signatures.keys() & {DEFAULT_SIGNATURE, "with_answer"}
        self.functions: dict[str, Any] = {
            name: traced(pipeline.signatures[name]) for name in wanted
        }
        self.signatures = {
            name: Signature(
                tuple(spec.name for spec in function.structured_input_signature[0]),
                tuple(function.structured_outputs),
            )
            for name, function in self.functions.items()
        }

    def run(self, columns: Columns, signature: str = DEFAULT_SIGNATURE) -> Outputs:
        outputs = self.functions[signature](**{k: tf.constant(v) for k, v in columns.items()})
        return {name: values.numpy() for name, values in outputs.items()}
