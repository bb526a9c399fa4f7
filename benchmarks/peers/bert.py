"""Peers on pretrained encoders: Transformers, ONNX Runtime and sentence-transformers."""

import os
import random
from pathlib import Path

import numpy as np
import torch
import transformers

from timing import Predict, Result, Work, accuracy, measure, megabytes, serve

BATCH, EPOCHS, RATE = 32, 3, 5e-5
Classifier = transformers.AutoModelForSequenceClassification


def fine_tune(work: Work) -> Result:
    """All twelve layers, bfloat16, length-grouped batches, fused AdamW, warm-up and decay."""
    torch.manual_seed(work["seed"])
    texts, gold = work["train"].values()
    labels = sorted(set(gold))
    tokenizer = transformers.AutoTokenizer.from_pretrained(work["encoder"], do_lower_case=True)
    model = Classifier.from_pretrained(work["encoder"], id2label=dict(enumerate(labels)))
    batches, rng = [], random.Random(work["seed"])
    for _ in range(EPOCHS):
        order = sorted(range(len(texts)), key=lambda i: len(texts[i]) + 2 * rng.random())
        epoch = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
        batches += rng.sample(epoch, len(epoch))
    optimizer = torch.optim.AdamW(model.parameters(), RATE, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(
        optimizer, len(batches) // 10, len(batches)
    )

    def logits(chunk: list[str]) -> torch.Tensor:
        inputs = tokenizer(
            chunk, padding=True, truncation=True, max_length=128, return_tensors="pt"
        )
        with torch.autocast("cpu", torch.bfloat16):
            return model(**inputs).logits.float()

    model.train()
    for rows in batches:
        targets = torch.tensor([labels.index(gold[row]) for row in rows])
        torch.nn.functional.cross_entropy(logits([texts[row] for row in rows]), targets).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    model.eval().save_pretrained(work["out"])
    tokenizer.save_pretrained(work["out"])
    with torch.inference_mode():
        predict = by_length(lambda chunk: [labels[i] for i in logits(chunk).argmax(1)])
        return {"accuracy": accuracy(predict(work["test"]["texts"]), work["test"]["labels"])}


def pipeline(work: Work) -> Result:
    classify = transformers.pipeline("text-classification", work["model"], dtype=torch.bfloat16)
    predict = by_length(lambda chunk: [row["label"] for row in classify(chunk, batch_size=BATCH)])
    return measure(predict, work["test"]) | {"megabytes": megabytes(Path(work["model"]))}


def onnx_int8(work: Work) -> Result:
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic

    tokenizer = transformers.AutoTokenizer.from_pretrained(work["model"])
    model = Classifier.from_pretrained(work["model"], attn_implementation="eager").eval()
    names, full, small = ["input_ids", "attention_mask"], *(f"{work['out']}/{n}.onnx" for n in "ab")
    example = tokenizer(["an example", "one"], padding=True, return_tensors="pt")
    axes = {name: {0: "batch", 1: "length"} for name in names}
    inputs = tuple(example[name] for name in names)
    torch.onnx.export(model, inputs, full, input_names=names, dynamic_axes=axes, dynamo=False)
    quantize_dynamic(full, small)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = len(os.sched_getaffinity(0))
    session = onnxruntime.InferenceSession(small, options)

    def predict(chunk: list[str]) -> list[str]:
        batch = tokenizer(chunk, padding=True, return_tensors="np")
        (logits,) = session.run(None, {name: batch[name] for name in names})
        return [model.config.id2label[index] for index in logits.argmax(1)]

    return measure(by_length(predict), work["test"]) | {"megabytes": megabytes(Path(small))}


def nearest_neighbour(work: Work) -> Result:
    from sentence_transformers import SentenceTransformer

    model, (questions, answers) = SentenceTransformer(work["encoder"]), work["train"].values()
    vectors = model.encode(questions, normalize_embeddings=True)
    return measure(
        lambda texts: [answers[i] for i in (model.encode(texts) @ vectors.T).argmax(1)],
        work["test"],
    )


def by_length(predict: Predict) -> Predict:
    """Batch texts of like length, as anyone who cares for speed would."""

    def sorted_predict(texts: list[str]) -> list[str]:
        order, labels = np.argsort([len(text) for text in texts]), np.empty(len(texts), object)
        for start in range(0, len(texts), BATCH):
            rows = order[start : start + BATCH]
            labels[rows] = predict([texts[row] for row in rows])
        return labels.tolist()

    return sorted_predict


if __name__ == "__main__":
    torch.set_num_threads(len(os.sched_getaffinity(0)))
    serve({f.__name__: f for f in (fine_tune, pipeline, onnx_int8, nearest_neighbour)})
