"""The one way to fit a Keras model."""
