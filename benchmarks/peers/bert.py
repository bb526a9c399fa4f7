"""Peers on pretrained encoders: Transformers, ONNX Runtime and sentence-transformers."""

import os
import random
from pathlib import Path

import torch
import transformers

from peers.onnx_int8 import ONNX_FILE, ONNX_INPUTS
from timing import BATCH, Result, Work, accuracy, by_length, measure, serve

EPOCHS, RATE = 3, 5e-5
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


def write_onnx(work: Work) -> Result:
    from onnxruntime.quantization import quantize_dynamic

    tokenizer = transformers.AutoTokenizer.from_pretrained(work["model"], do_lower_case=True)
    model = Classifier.from_pretrained(work["model"], attn_implementation="eager").eval()
    example = tokenizer(["an example", "one"], padding=True, return_tensors="pt")
    axes = {name: {0: "batch", 1: "length"} for name in ONNX_INPUTS}
    inputs, full = tuple(example[name] for name in ONNX_INPUTS), Path(work["out"], "full.onnx")
    torch.onnx.export(model, inputs, full, input_names=ONNX_INPUTS, dynamic_axes=axes, dynamo=False)
    quantize_dynamic(full, full.with_name(ONNX_FILE))
    full.unlink()
    tokenizer.save_pretrained(work["out"])
    model.config.save_pretrained(work["out"])
    return {}


def nearest_neighbour(work: Work) -> Result:
    from sentence_transformers import SentenceTransformer

    model, (questions, answers) = SentenceTransformer(work["encoder"]), work["train"].values()
    vectors = model.encode(questions, normalize_embeddings=True)
    return measure(
        lambda texts: [answers[i] for i in (model.encode(texts) @ vectors.T).argmax(1)],
        work,
    )


if __name__ == "__main__":
    torch.set_num_threads(len(os.sched_getaffinity(0)))
    serve({f.__name__: f for f in (fine_tune, write_onnx, nearest_neighbour)})
