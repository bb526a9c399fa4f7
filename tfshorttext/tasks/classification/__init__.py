"""Intent and topic classification."""
