"""How a model is fitted."""

from dataclasses import dataclass
from typing import Literal

from tfshorttext.settings import setting, size


@dataclass(frozen=True)
class TrainSettings:
    epochs: int = size(10, "Passes over the training rows.")
    min_steps: int = setting(
        0, "Small data gets more epochs, up to this many updates. Naming epochs turns it off."
    )
    batch_size: int = size(64, "Rows in one update, over all devices.")
    optimizer: Literal["adam", "sgd"] = setting("adam", "Adam, or SGD with momentum.")
    learning_rate: float = setting(2e-3, "The highest rate for new weights.", positive=True)
    encoder_learning_rate: float = setting(5e-5, "The highest rate for pretrained weights.")
    schedule: Literal["linear", "constant"] = setting(
        "linear", "`linear` warms up over a tenth of the steps, then falls to zero."
    )
    weight_decay: float = setting(0.0, "How fast the weight matrices shrink toward zero.")
    clip_norm: float = setting(0.0, "The longest that the gradient may be; 0 is no limit.")
    patience: int = setting(0, "Stop after this many epochs with no better dev score; 0 is never.")
    average_epochs: float = setting(
        0.0, "Keep a moving average of the weights over about this many epochs; 0 is off."
    )
    precision: Literal["auto", "half", "float32", "mixed_bfloat16", "mixed_float16"] = setting(
        "auto", "`half` is 16 bits wherever the hardware has them; `auto` only where that pays."
    )
    seed: int = setting(0, "The same seed gives the same model on one machine.", below=2**31)
