"""The parts that the tasks' metrics share. Imports no TensorFlow."""
