"""`accurate` for classification: a fine-tuned encoder with a linear head."""

from dataclasses import dataclass
from typing import Literal

import keras

from tfshorttext.models.encoder import FINE_TUNING, pool
from tfshorttext.models.linear_classifier import MethodSettings
from tfshorttext.models.parts import ClassifierSizes, classifier, ids_input, token_vectors
from tfshorttext.settings import setting, share, size


@dataclass(frozen=True)
class Settings(MethodSettings):
    pooling: Literal["mean", "first"] = setting("mean", "Which token vectors stand for the text.")
    cascade: Literal["auto", "on", "off"] = setting(
        "auto", "`fast` answers what it is sure of. `auto` is on for `accurate` with 200 dev rows."
    )
    dropout: float = share(0.1, "The share of features that training hides.")
    embedding_dim: int = size(128, "The size of a token's vector.")


RECIPES = {"default": FINE_TUNING}


def build(settings: Settings, sizes: ClassifierSizes) -> keras.Model:
    ids = ids_input()
    if sizes.encoder is not None:
        pooled = sizes.encoder(ids, pooling=settings.pooling)
    else:
        pooled = pool(token_vectors(ids, sizes, settings.embedding_dim), settings.pooling)
    return classifier([ids], pooled, sizes.labels, settings.dropout)
