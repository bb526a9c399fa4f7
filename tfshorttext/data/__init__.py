"""Files to typed examples: readers, data sets, splits, checks. No TensorFlow."""
