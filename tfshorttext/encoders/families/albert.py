"""ALBERT repeats its blocks, and widens narrow embeddings."""

from tfshorttext.encoders.families.bert import Bert


class Albert(Bert):
    defaults = Bert.defaults | {
        "hidden_act": "gelu_new",
        "hidden_dropout_prob": 0.0,
        "num_hidden_groups": 1,
        "inner_group_num": 1,
    }
    parts = (
        "attention.query",
        "attention.key",
        "attention.value",
        "attention.dense",
        "attention.LayerNorm",
        "ffn",
        "ffn_output",
        "full_layer_layer_norm",
    )
    projection = "encoder.embedding_hidden_mapping_in"

    def blocks(self) -> list[str]:
        layers, groups = self.config["num_hidden_layers"], self.config["num_hidden_groups"]
        return [
            f"encoder.albert_layer_groups.{depth * groups // layers}.albert_layers.{inner}"
            for depth in range(layers)
            for inner in range(self.config["inner_group_num"])
        ]
