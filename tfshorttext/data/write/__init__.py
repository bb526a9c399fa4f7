"""Rows written back to the user's files."""
