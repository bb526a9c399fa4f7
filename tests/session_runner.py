"""Run SavedModels the way TF Serving does: in a Session, by the signature's tensor names.

Reads {version_dir: {input: [texts]}} as JSON on standard input and prints
{version_dir: {output: nested lists}}. It needs only tensorflow and tensorflow-text, of any
release, and fails if running the models imported any of the training stack.
"""

import json
import sys

import tensorflow as tf
import tensorflow_text  # noqa: F401  (registers the ops that TF Serving links)

TRAINING_ONLY = {"tfshorttext", "jieba", "keras_hub", "opencc", "pypinyin", "gensim"}


def run(version_dir, columns):
    with tf.compat.v1.Session(graph=tf.Graph()) as session:
        meta_graph = tf.compat.v1.saved_model.loader.load(session, ["serve"], version_dir)
        signature = meta_graph.signature_def["serving_default"]
        feeds = {tensor.name: columns[name] for name, tensor in signature.inputs.items()}
        fetches = {name: tensor.name for name, tensor in signature.outputs.items()}
        return {name: values.tolist() for name, values in session.run(fetches, feeds).items()}


if __name__ == "__main__":
    answers = {path: run(path, columns) for path, columns in json.load(sys.stdin).items()}
    if imported := TRAINING_ONLY & sys.modules.keys():
        sys.exit(f"Running the models imported {sorted(imported)}.")
    json.dump(answers, sys.stdout, default=bytes.decode, allow_nan=False)
