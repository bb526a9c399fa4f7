"""Strings to tensors, as TensorFlow ops that TF Serving can run."""
