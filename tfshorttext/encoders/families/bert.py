"""BERT's configuration and tensors. The other families say only how they differ from it."""

from typing import Any, ClassVar

import numpy as np

from tfshorttext.encoders.tensors import Tensors
from tfshorttext.errors import UserError
from tfshorttext.layers.transformer_stack import Activation

_ACTIVATIONS: dict[str, Activation] = {
    **dict.fromkeys(("gelu", "gelu_python"), "exact_gelu"),
    **dict.fromkeys(("gelu_new", "gelu_fast", "gelu_pytorch_tanh"), "gelu"),
    **dict.fromkeys(("silu", "swish"), "silu"),
    "relu": "relu",
}


class Bert:
    """Gives a checkpoint's weights in the order and shapes that Keras layers take."""

    # What Transformers assumes where config.json is silent.
    defaults: ClassVar[dict[str, Any]] = {
        "hidden_act": "gelu",
        "hidden_dropout_prob": 0.1,
        "layer_norm_eps": 1e-12,
    }
    # A block's layers: query, key, value, attention output, norm, widening, narrowing, norm.
    parts: ClassVar[tuple[str, ...]] = (
        "attention.self.query",
        "attention.self.key",
        "attention.self.value",
        "attention.output.dense",
        "attention.output.LayerNorm",
        "intermediate.dense",
        "output.dense",
        "output.LayerNorm",
    )
    # The layer that widens narrow embeddings, if the family has one.
    projection: ClassVar[str] = ""
    # The table of attention scores by distance, if the family has one.
    distances: ClassVar[str] = ""

    def __init__(self, config: dict[str, Any], tensors: Tensors) -> None:
        self.config, self.tensors = self.defaults | config, tensors
        activation = self.config["hidden_act"]
        if activation not in _ACTIVATIONS:
            raise UserError(f"its activation is {activation}, not {' or '.join(_ACTIVATIONS)}")
        if (kind := self.config.get("position_embedding_type") or "absolute") != "absolute":
            raise UserError(f"its position_embedding_type is {kind}, not absolute")
        if self.config.get("is_decoder"):
            raise UserError("it is a decoder, which reads only from left to right")
        self.activation = _ACTIVATIONS[activation]
        self.heads = self.config["num_attention_heads"]
        self.dropout = self.config["hidden_dropout_prob"]
        self.epsilon = self.config["layer_norm_eps"]

    def blocks(self) -> list[str]:
        """The name of the block at each depth."""
        return [f"encoder.layer.{depth}" for depth in range(self.config["num_hidden_layers"])]

    def pieces(self) -> np.ndarray:
        return self.tensors["embeddings.word_embeddings.weight"]

    def positions(self) -> np.ndarray:
        """A row for each position, from the first."""
        return self.tensors["embeddings.position_embeddings.weight"]

    def segments(self) -> np.ndarray | None:
        """A row for the first text of a pair and, if the checkpoint has one, for the second."""
        return self.tensors["embeddings.token_type_embeddings.weight"][:2]

    def embedding_norm(self) -> list[np.ndarray]:
        return self.tensors.layer("embeddings.LayerNorm")

    def block(self, name: str) -> list[np.ndarray]:
        """The weights of one of `TransformerStack`'s blocks."""
        layers = [self.tensors.layer(f"{name}.{part}") for part in self.parts]
        side_by_side = [np.concatenate(three, axis=-1) for three in zip(*layers[:3], strict=True)]
        return side_by_side + [weight for layer in layers[3:] for weight in layer]
