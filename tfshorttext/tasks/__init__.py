"""The `Task` interface, and one folder for each task that implements it."""
