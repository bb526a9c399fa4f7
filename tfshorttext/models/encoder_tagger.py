"""`accurate` for slots: the tagger on a fine-tuned encoder, with lexicon marks and the intent."""

from dataclasses import dataclass
from typing import Literal

from tfshorttext.models import tagger
from tfshorttext.models.encoder import FINE_TUNING
from tfshorttext.models.tagger import build as build
from tfshorttext.settings import setting


@dataclass(frozen=True)
class Settings(tagger.Settings):
    cascade: Literal["auto", "on", "off"] = setting(
        "auto", "`fast` tags what it is sure of. `auto` is on with 200 dev rows."
    )


RECIPES = {
    "default": {
        **FINE_TUNING,
        "intent_classifier": "accurate",
        "frozen_share": 0.35,
        "epochs": 4,
        "min_steps": 300,
        "learning_rate": 3e-3,
        "clip_norm": 5.0,
        "features": ("spellings", "marks"),
        "embedding_dim": 256,
        "dilations": (1,),
        "dropout": 0.1,
    }
}
