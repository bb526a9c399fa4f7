"""Intents, slots and question matching for short Chinese and English text."""

import importlib
from typing import Any

from tfshorttext.errors import UserError as UserError
from tfshorttext.runtime import start_tensorflow as start_tensorflow

# Imported at first use, so that `--help` and `check` need neither TensorFlow nor NumPy.
_HOMES = {
    "train": "workflows.train",
    "cross_validate": "workflows.train",
    "load": "workflows.trained_model",
    "Model": "workflows.trained_model",
    "add_words": "workflows.lexicons",
    "distill": "workflows.distill",
    "compare": "workflows.compare",
    "audit": "workflows.audit",
    "suggest": "workflows.suggest",
    "explain": "workflows.explain",
    "build_faq": "workflows.knowledge",
    "update_faq": "workflows.knowledge",
}

__all__ = ["UserError", "start_tensorflow", *_HOMES]


def __getattr__(name: str) -> Any:
    if name in ("layers", "models"):
        start_tensorflow()
        return importlib.import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
