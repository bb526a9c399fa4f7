"""Pretrained checkpoints, with one adapter for each family."""
