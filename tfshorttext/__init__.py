"""Intents, slots and question matching for short Chinese and English text."""
