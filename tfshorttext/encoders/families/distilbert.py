"""DistilBERT has names of its own, and no segments."""

from typing import Any

from tfshorttext.encoders.families.bert import Bert
from tfshorttext.encoders.tensors import Tensors

_BERTS_KEYS = {
    "activation": "hidden_act",
    "dropout": "hidden_dropout_prob",
    "n_heads": "num_attention_heads",
}


class DistilBert(Bert):
    parts = (
        "attention.q_lin",
        "attention.k_lin",
        "attention.v_lin",
        "attention.out_lin",
        "sa_layer_norm",
        "ffn.lin1",
        "ffn.lin2",
        "output_layer_norm",
    )

    def __init__(self, config: dict[str, Any], tensors: Tensors) -> None:
        super().__init__({_BERTS_KEYS.get(key, key): config[key] for key in config}, tensors)

    def blocks(self) -> list[str]:
        return [f"transformer.layer.{depth}" for depth in range(self.config["n_layers"])]

    def segments(self) -> None:
        return None
