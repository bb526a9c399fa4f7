"""BERT-base in int8 on ONNX Runtime, served as it would be deployed: without PyTorch."""

import json
import os
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from timing import Result, Work, by_length, measure, megabytes, serve

ONNX_FILE, ONNX_INPUTS = "int8.onnx", ["input_ids", "attention_mask"]


def predict(work: Work) -> Result:
    folder = Path(work["out"])
    labels = json.loads((folder / "config.json").read_bytes()).get("id2label", {})
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(128)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = len(os.sched_getaffinity(0))
    session = onnxruntime.InferenceSession(folder / ONNX_FILE, options)

    def answer(chunk: list[str]) -> list[str]:
        rows = tokenizer.encode_batch(chunk)
        inputs = np.array([(row.ids, row.attention_mask) for row in rows]).swapaxes(0, 1)
        (logits,) = session.run(None, dict(zip(ONNX_INPUTS, inputs, strict=True)))
        return [labels.get(str(index)) for index in logits.argmax(1)]

    return measure(by_length(answer), work) | {"megabytes": megabytes(folder / ONNX_FILE)}


if __name__ == "__main__":
    serve({"predict": predict})
