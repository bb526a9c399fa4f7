"""The papers, their baselines and the general models, as functional Keras graphs."""
