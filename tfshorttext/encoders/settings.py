"""Which pretrained encoder a model uses, and how much of it is trained."""

from dataclasses import dataclass
from typing import Literal

from tfshorttext.settings import Unused, setting, share, unused_if


@dataclass(frozen=True)
class EncoderSettings:
    encoder: str = setting(
        "", "A hub name, a KerasHub preset or a folder. `auto` follows the data; `none` is none."
    )
    encoder_layers: int = setting(0, "Keep only this many of the encoder's layers; 0 keeps all.")
    frozen_layers: int = setting(
        0, "Freeze the embeddings and this many layers. The last layer is always trained."
    )
    frozen_share: float = share(
        0.0, "The same as a share of the layers. Naming frozen_layers turns it off."
    )
    freeze_encoder: bool = setting(False, "Train none of the encoder's weights.")
    encoder_export: Literal["int8", "int8_x86", "float32"] = setting(
        "int8", "How the encoder is exported. `int8_x86` adds a quicker graph for TF Serving."
    )

    def unused(self) -> Unused:
        tuning = "frozen_layers", "frozen_share", "encoder_learning_rate"
        others = "encoder_layers", "freeze_encoder", "encoder_export"
        return unused_if(self.freeze_encoder, "the encoder is frozen", *tuning) | unused_if(
            not self.encoder, "it has no encoder", *others, *tuning
        )
