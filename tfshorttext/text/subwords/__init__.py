"""The vocabularies of pretrained encoders: their files, and how each splits a word."""
