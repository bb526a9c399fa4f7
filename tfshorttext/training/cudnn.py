"""Let Keras's LSTM and GRU take a text with no tokens on a GPU, where cuDNN refuses one."""

from collections.abc import Callable
from functools import partial
from typing import Any

import keras
import tensorflow as tf


def allow_empty_rows(network: keras.Model) -> None:
    """Change no result, and nothing that is saved: only the mask that cuDNN sees."""
    for layer in network._flatten_layers():
        if isinstance(layer, keras.layers.LSTM | keras.layers.GRU):
            layer.inner_loop = partial(_loop, layer.inner_loop)


def _loop(
    loop: Callable[..., Any], sequences: Any, initial_state: Any, mask: Any, training: bool = False
) -> tuple[Any, Any, list[Any]]:
    """Show an empty row as one token, then give it what it would have had with none."""
    mask = mask[0] if keras.tree.is_nested(mask) else mask
    if mask is None:
        return loop(sequences, initial_state, mask, training)
    present = tf.reduce_any(mask, axis=1, keepdims=True)
    shown = mask | (~present & (tf.range(tf.shape(mask)[1]) == 0))
    last, outputs, states = loop(sequences, initial_state, shown, training)
    pairs = zip(states, initial_state, strict=True)
    return (
        tf.where(present, last, tf.zeros([], last.dtype)),
        tf.where(present[:, :, None], outputs, tf.zeros([], outputs.dtype)),
        [tf.where(present, state, tf.cast(first, state.dtype)) for state, first in pairs],
    )
