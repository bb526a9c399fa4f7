"""Compare classifier heads over one frozen encoder, whose output is computed once."""

import tempfile
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf

from reproduction.run import Run, fit_summary
from reproduction.trial import Result
from tfshorttext.data.examples import Examples
from tfshorttext.models.parts import ClassifierSizes, ids_input
from tfshorttext.tasks.front_ends import PieceFeatures
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.planning import plan_job
from tfshorttext.tasks.scoring import headline, score
from tfshorttext.training.inference import Inference, call, infer
from tfshorttext.training.objective import Objective
from tfshorttext.training.table import Sequences, Table

# By data and encoder: every token's vector, and for each part a table whose ids are their rows.
_encoded: dict[str, tuple[np.ndarray, list[Table]]] = {}


def frozen_head(run: Run) -> Result:
    splits = run.splits()
    with tempfile.TemporaryDirectory() as folder:
        job = plan_job(run.resolved(splits), splits, Path(folder))
        assert splits.test is not None
        parts = job.train, job.dev, splits.test
        key = ascii((run.trial.dataset, len(job.train), run.seed, job.settings.encoder))
        if key not in _encoded:
            _encoded.clear()
            _encoded[key] = _encode(job, parts)
        vectors, (train, dev, test) = _encoded[key]
        labels = sorted({row.label or "" for part in parts for row in part.rows})
        gold, dev_gold = (
            np.searchsorted(labels, [r.label or "" for r in p.rows]) for p in parts[:2]
        )
        objective = Objective(
            loss=lambda outputs, batch: tf.nn.sparse_softmax_cross_entropy_with_logits(
                batch["target"], outputs["logits"]
            ),
            score=lambda outputs: np.mean(outputs["logits"].argmax(axis=1) == dev_gold),
        )

        def looked_up(ids: keras.KerasTensor) -> keras.KerasTensor:
            options = {"mask_zero": True, "weights": vectors, "trainable": False}
            return keras.layers.Embedding(*vectors.shape, "zeros", **options)(ids)

        head = job.build(ClassifierSizes(len(labels), encoder=looked_up))  # type: ignore[arg-type]
        network = job.trainer.fit(head, train.with_columns(target=gold), dev, objective, "head")[0]
    best = infer(network, test)["logits"].argmax(axis=1)
    metrics = score(splits.test, [{"label": labels[index], "confidence": 1.0} for index in best])
    del metrics["calibration_error"]
    per_class = {name: scores["f1"] for name, scores in metrics["per_class"].items()}
    return headline(metrics) | fit_summary(job.trainer.history) | {"class_f1": per_class}


def _encode(job: Job, parts: tuple[Examples, ...]) -> tuple[np.ndarray, list[Table]]:
    encoder, features, ids = job.encoder, PieceFeatures(job), ids_input()
    assert encoder is not None
    network = job.trainer.build(lambda: keras.Model({"ids": ids}, {"vectors": encoder(ids)}))
    forward = Inference(lambda batch: call(network, batch))
    tables, vectors = [], [np.zeros((1, network.output["vectors"].shape[-1]), np.float32)]
    for part in parts:
        table = Table.of(features, [row.text for row in part.rows])
        lengths, found = table.lengths(), dict[int, np.ndarray]()
        for rows, outputs in forward.batches(table):
            found |= dict(zip(rows, outputs["vectors"].astype(np.float32), strict=True))
        first = sum(map(len, vectors))
        vectors += [found[row][:length] for row, length in enumerate(lengths)]
        numbers = np.append(np.arange(first, first + lengths.sum()), 0).astype(np.int32)
        column = Sequences(*map(tf.constant, (numbers, np.cumsum(lengths) - lengths, lengths)))
        tables.append(Table({"ids": column}))
    return np.concatenate(vectors), tables
