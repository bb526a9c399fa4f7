"""Slot filling, with the intent from a separate classifier."""
