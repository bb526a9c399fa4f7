"""MPNet counts positions as RoBERTa does, has no segments, and adds scores by distance."""

from tfshorttext.encoders.families.roberta import Roberta


class MPNet(Roberta):
    parts = (
        "attention.attn.q",
        "attention.attn.k",
        "attention.attn.v",
        "attention.attn.o",
        "attention.LayerNorm",
        *Roberta.parts[5:],
    )
    distances = "encoder.relative_attention_bias.weight"

    def segments(self) -> None:
        return None
