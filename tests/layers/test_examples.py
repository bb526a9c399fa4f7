"""Runs the examples in the manual and the docstrings. They show values to two decimals."""

import ast
import doctest
from pathlib import Path

import keras
import numpy as np
import pytest

from tfshorttext import layers

MANUAL = Path(__file__).parents[2] / "docs" / "layers.md"
TEXTS = {name: value.__doc__ for name, value in vars(layers).items() if isinstance(value, type)}
TEXTS[MANUAL.name] = MANUAL.read_text(encoding="utf-8").replace("```", "\n")


@pytest.mark.parametrize("name", [name for name, text in TEXTS.items() if ">>>" in text])
def test_examples_give_what_they_show(name):
    scope = {} if name == MANUAL.name else {"keras": keras, "np": np, **vars(layers)}
    for example in doctest.DocTestParser().get_examples(TEXTS[name]):
        if example.want:
            value = eval(example.source, scope)
            value = keras.ops.convert_to_numpy(value) if keras.ops.is_tensor(value) else value
            np.testing.assert_allclose(value, ast.literal_eval(example.want), atol=0.005)
        else:
            exec(example.source, scope)
