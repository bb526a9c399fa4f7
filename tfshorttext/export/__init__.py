"""The manifest, and versions of a SavedModel: write, verify, publish and revise them."""
