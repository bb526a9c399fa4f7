"""What a task tells the trainer."""

from collections.abc import Callable
from dataclasses import dataclass

import tensorflow as tf

from tfshorttext.training.inference import Arrays
from tfshorttext.training.table import Batch


@dataclass(frozen=True)
class Objective:
    # From the network's outputs and the batch, each row's loss.
    loss: Callable[[Batch, Batch], tf.Tensor]
    # From the decoded outputs for the whole dev table, a number; higher is better.
    # A fit with no dev table needs none.
    score: Callable[[Arrays], float] | None = None
    # From the network's outputs and the batch, what `score` reads.
    decode: Callable[[Batch, Batch], Batch] = lambda outputs, _: outputs
    # Noise for training batches, such as hiding words. It runs in tf.data.
    perturb: Callable[[Batch], Batch] = lambda batch: batch
    # Whether that noise changes what an encoder reads, so that its frozen layers cannot be cached.
    perturbs_pieces: bool = False
