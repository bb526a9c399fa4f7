"""Write, verify, load and serve SavedModels."""
