"""Importing this makes TensorFlow build graphs faster, which is most of what small models cost.

Its graph optimiser takes longer than the few steps that a test runs, so it is nearly off. The models
that the tests share are loaded with it, and `tfshorttext` commands in a new process use it too.
"""

import gc
from contextlib import contextmanager
from functools import partial

import tfshorttext

tfshorttext.start_tensorflow()

import tensorflow as tf  # noqa: E402
from tensorflow.python.framework import ops  # noqa: E402

USUAL_SESSION = tf.compat.v1.Session


class UnoptimisedSession(USUAL_SESSION):
    def __init__(self, target="", graph=None, config=None):
        config = config or tf.compat.v1.ConfigProto()
        # The int8 kernel keeps its first weights, so each of its calls must be inlined.
        config.graph_options.rewrite_options.optimizers[:] = ["function"]
        super().__init__(target, graph, config)


@contextmanager
def optimised_sessions():
    before, tf.compat.v1.Session = tf.compat.v1.Session, usual_session
    try:
        yield
    finally:
        tf.compat.v1.Session = before


def usual_session(target="", graph=None, config=None):
    """With no `config`, a session would take the one that is changed below."""
    return USUAL_SESSION(target, graph, config or tf.compat.v1.ConfigProto())


tf.compat.v1.Session = UnoptimisedSession
tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": True})
# Each op records the Python stack that made it, and pytest's is deep.
ops._create_c_op = partial(ops._create_c_op, extract_traceback=False)
tf.debugging.disable_traceback_filtering()
# Tracing makes millions of objects that live on, and searching them for garbage is slow.
gc.set_threshold(200_000, 20, 20)
