"""Importing this makes TensorFlow build graphs faster, which is most of what small models cost.

The graph optimiser takes longer than the few steps that a test trains for, so it is off for
`tf.function`. Exports are loaded with it, and `tfshorttext` commands in a new process use it too.
"""

import gc
from functools import partial

import tfshorttext

tfshorttext.start_tensorflow()

import tensorflow as tf  # noqa: E402
from tensorflow.python.framework import ops  # noqa: E402

tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": True})
# Each op records the Python stack that made it, and pytest's is deep.
ops._create_c_op = partial(ops._create_c_op, extract_traceback=False)
tf.debugging.disable_traceback_filtering()
# Tracing makes millions of objects that live on, and searching them for garbage is slow.
gc.set_threshold(200_000, 20, 20)
