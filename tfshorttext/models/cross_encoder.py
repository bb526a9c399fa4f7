"""`accurate` for pairs: a fine-tuned encoder reads both texts at once."""

from dataclasses import dataclass

import keras

from tfshorttext.errors import UserError
from tfshorttext.models import pairs
from tfshorttext.models.encoder import FINE_TUNING
from tfshorttext.models.pairs import PairSizes
from tfshorttext.models.parts import ids_input
from tfshorttext.settings import share


@dataclass(frozen=True)
class Settings:
    dropout: float = share(0.1, "The share of features that training hides.")


RECIPES = {
    "default": {
        **FINE_TUNING,
        "frozen_share": 0.35,
        "epochs": 3,
        "word_dropout": 0.15,
        "vary_pairs": True,
        "word_evidence": True,
        "partner": "fast",
        "ngram_vectors": 128,
    }
}


def build(settings: Settings, sizes: PairSizes) -> keras.Model:
    if sizes.encoder is None:
        raise UserError("accurate needs an encoder. Name one with --encoder, or train `fast`.")
    ids = ids_input()
    pooled = sizes.encoder(ids, sizes.separator, pooling="mean")
    return pairs.matcher([ids], pairs.logit(pooled, settings.dropout))
