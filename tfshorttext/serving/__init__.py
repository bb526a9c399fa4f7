"""Run exports here or on a server, and configure TF Serving."""
