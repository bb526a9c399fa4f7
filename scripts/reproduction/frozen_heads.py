"""Compare classifier heads over one frozen encoder, whose output is computed once."""

import hashlib
import tempfile
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf

from reproduction.run import Run, fit_summary
from reproduction.trial import Result
from tfshorttext.data.examples import Examples
from tfshorttext.models.parts import ClassifierSizes, ids_input
from tfshorttext.tasks.classification.classifier import label_ids
from tfshorttext.tasks.front_ends import PieceFeatures
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.planning import plan_job
from tfshorttext.tasks.scoring import headline, score
from tfshorttext.tasks.teaching import sorted_labels
from tfshorttext.training.inference import Inference, call, infer
from tfshorttext.training.objective import Objective
from tfshorttext.training.table import Sequences, Table


def frozen_head(run: Run) -> Result:
    splits = run.splits()
    assert splits.test is not None
    with tempfile.TemporaryDirectory() as folder:
        job = plan_job(run.resolved(splits), splits, Path(folder))
        vectors, (train, dev, test) = _encoded(job, splits.test, run.models_dir)
        labels = sorted_labels(job.train)
        gold, dev_gold = label_ids(job.train.rows, labels), label_ids(job.dev.rows, labels)
        objective = Objective(
            loss=lambda outputs, batch: tf.nn.sparse_softmax_cross_entropy_with_logits(
                batch["target"], outputs["logits"]
            ),
            score=lambda outputs: np.mean(outputs["logits"].argmax(axis=1) == dev_gold),
        )

        def looked_up(ids: keras.KerasTensor) -> keras.KerasTensor:
            options = {"mask_zero": True, "weights": vectors, "trainable": False}
            # In a mixed precision, each step would otherwise cast the whole table.
            return keras.layers.Embedding(*vectors.shape, "zeros", dtype="float32", **options)(ids)

        head = job.build(ClassifierSizes(len(labels), encoder=looked_up))  # type: ignore[arg-type]
        network = job.trainer.fit(head, train.with_columns(target=gold), dev, objective, "head")[0]
    best = infer(network, test)["logits"].argmax(axis=1)
    metrics = score(splits.test, [{"label": labels[index], "confidence": 1.0} for index in best])
    del metrics["calibration_error"]
    per_class = {name: scores["f1"] for name, scores in metrics["per_class"].items()}
    history = job.trainer.history
    detail = {"class_f1": per_class, "dev_scores": [epoch["dev_score"] for epoch in history]}
    return headline(metrics) | fit_summary(history) | detail


def _encoded(job: Job, test: Examples, folder: Path) -> tuple[np.ndarray, list[Table]]:
    """Every token's vector, and for each part a table whose ids are those vectors' rows."""
    parts = job.train, job.dev, test
    # Sorted, since the seed decides which rows are held out as the dev part.
    texts = sorted({row.text for part in parts for row in part.rows})
    pieces = Table.of(PieceFeatures(job), texts)
    key = ascii((job.settings.encoder, job.settings.text, texts))
    file = folder / f"encoded-{hashlib.sha256(key.encode()).hexdigest()[:12]}.npy"
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        np.save(partial := file.with_suffix(".partial.npy"), _encode(job, pieces))
        partial.replace(file)
    lengths, places = pieces.lengths(), {text: at for at, text in enumerate(texts)}
    starts, numbers = np.cumsum(lengths) - lengths, np.arange(1, lengths.sum() + 1)
    ids = tf.constant(np.append(numbers, 0), tf.int32)

    def table(part: Examples) -> Table:
        rows = [places[row.text] for row in part.rows]
        return Table({"ids": Sequences(ids, tf.constant(starts[rows]), tf.constant(lengths[rows]))})

    return np.load(file), [table(part) for part in parts]


def _encode(job: Job, pieces: Table) -> np.ndarray:
    """The texts' vectors end to end, after a row of zeros for padding."""
    encoder, ids = job.encoder, ids_input()
    assert encoder is not None
    network = job.trainer.build(lambda: keras.Model({"ids": ids}, {"vectors": encoder(ids)}))
    lengths = pieces.lengths()
    ends = 1 + np.cumsum(lengths)
    vectors = np.zeros((ends[-1], network.output["vectors"].shape[-1]), np.float32)
    for rows, outputs in Inference(lambda batch: call(network, batch)).batches(pieces):
        for row, found in zip(rows, outputs["vectors"], strict=True):
            vectors[ends[row] - lengths[row] : ends[row]] = found[: lengths[row]]
    return vectors
