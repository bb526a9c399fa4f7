"""A branch of a graph that costs almost nothing when it is not taken."""

from collections.abc import Callable
from typing import TypeVar

import tensorflow as tf

Result = TypeVar("Result")


def seldom(condition: tf.Tensor, compute: Callable[[], Result], otherwise: Result) -> Result:
    """A plain `tf.cond` visits every op of the branch that it skips. A function call is one op.

    In return, the first request that takes the branch waits while the function is set up.
    """
    if tf.executing_eagerly():
        return compute() if condition else otherwise
    call = tf.function(compute, autograph=False, experimental_attributes={"_noinline": True})
    return tf.cond(condition, call, lambda: otherwise)
