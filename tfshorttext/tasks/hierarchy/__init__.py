"""Labels that are paths in a tree. This is no task of its own: classifiers pass through it."""
