"""A small stand-in for TF Serving's REST API, with a page for trying models."""
