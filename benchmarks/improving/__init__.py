"""The figures of docs/improving.md."""
