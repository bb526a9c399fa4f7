"""How a model is fitted."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class TrainSettings:
    epochs: int = 10
    # Small data gets more epochs, until it has had this many updates. Naming `epochs` turns it off.
    min_steps: int = 0
    batch_size: int = 64
    optimizer: Literal["adam", "sgd"] = "adam"
    learning_rate: float = 2e-3
    # The rate for a pretrained encoder's weights.
    encoder_learning_rate: float = 5e-5
    # "linear" warms up over a tenth of the steps, then falls to zero.
    schedule: Literal["linear", "constant"] = "linear"
    weight_decay: float = 0.0
    clip_norm: float = 0.0
    # Epochs without a better dev score before stopping; 0 never stops early.
    patience: int = 0
    # Score and keep a moving average of the weights over about this many epochs; 0 is off.
    average_epochs: float = 0.0
    # "half" is 16 bits wherever the hardware has them; "auto" is so on a GPU or for an encoder.
    precision: Literal["auto", "half", "float32", "mixed_bfloat16", "mixed_float16"] = "auto"
    seed: int = 0
