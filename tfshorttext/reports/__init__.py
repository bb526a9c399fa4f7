"""Results as HTML. The browser draws every word, so any script shows without a font of ours."""
