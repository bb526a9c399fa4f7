"""Each task joins text ops, a model, a loss, decoding and metrics."""
