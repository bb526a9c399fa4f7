"""What a task hands over for export."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import keras
import tensorflow as tf

from tfshorttext.data.examples import Examples


@dataclass(frozen=True)
class Pipeline:
    # Each argument of a function is a string input of that name; the dict is the outputs.
    # Beside `serving_default`, `features` should give the Keras network's inputs.
    signatures: Mapping[str, Callable[..., dict[str, tf.Tensor]]]
    # The float32 networks that they call, by name. The main one is "network".
    networks: Mapping[str, keras.Model]
    # Every tf.Module, table and loaded SavedModel that they call.
    parts: Sequence[Any]
    labels: Sequence[str] = ()
    # Text files for `assets.extra/`, by name.
    extras: Mapping[str, str] = field(default_factory=dict)
    # Training rows, each with the answer of a model that was fitted without it. A run with no
    # test part reports their scores, in place of the dev part's.
    out_of_fold: tuple[Examples, Sequence[Mapping[str, Any]]] | None = None
    # The lowest score that is a match, for a model that has one.
    threshold: float | None = None


def tell_threshold(threshold: float, texts: tf.Tensor) -> dict[str, tf.Tensor]:
    """The outputs of the signature `threshold`, from which a remote client learns it."""
    return {"threshold": tf.fill(tf.shape(texts), float(threshold))}
