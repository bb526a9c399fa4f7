"""Whether `accurate` and `fast` train a network, or fit the linear model for few rows."""

import logging
from dataclasses import replace
from typing import TYPE_CHECKING

from tfshorttext.data.examples import Examples
from tfshorttext.errors import UserError
from tfshorttext.settings import keys_of

if TYPE_CHECKING:
    from tfshorttext.tasks.settings import Settings

log = logging.getLogger("tfshorttext")

_FEW_ROWS = 1000
# Up to `_MOST_ROWS`, data is also small if its labels have this many rows on average.
_FEW_A_LABEL, _MOST_ROWS = 40, 3000
_ENCODERS = {"zh": "google-bert/bert-base-chinese", "en": "sentence-transformers/all-mpnet-base-v2"}
# BERT's last layers serve its pretraining, and say no more of a sentence than the ninth does.
_LAYERS = {"zh": 9, "en": 0}


def is_linear(settings: "Settings") -> bool:
    return getattr(settings.model, "method", "network") == "linear"


def network_keys(settings: "Settings") -> set[str]:
    """The settings that the linear model has no use for."""
    keys = {*keys_of(settings.model), *keys_of(settings.training)} - {"method", "seed"}
    keys |= {"vectors", "word_dropout", "label_smoothing", "use_answers", "weigh_rare_labels"}
    return keys | {"min_count", "max_vocabulary", "frozen_layers", "frozen_share", "freeze_encoder"}


def has_few_rows(train: Examples) -> bool:
    labels = {label for row in train.rows for label in row.all_labels}
    return len(train) <= max(_FEW_ROWS, min(_FEW_A_LABEL * len(labels), _MOST_ROWS))


def choose_method(settings: "Settings", train: Examples, language: str) -> "Settings":
    method = getattr(settings.model, "method", None)
    if method is None:
        return settings
    if method == "auto":
        untuned = network_keys(settings).isdisjoint(settings.named)
        method = "linear" if untuned and has_few_rows(train) else "network"
    settings = replace(settings, model=replace(settings.model, method=method))
    if method == "network":
        return settings
    if len(train) > 2 * _MOST_ROWS:
        raise UserError(f"method=linear takes at most {2 * _MOST_ROWS:,} rows, not {len(train):,}.")
    log.info(f"Fitting a linear model to all {len(train):,} rows, and cross-validating it.")
    encoder = replace(settings.encoder, freeze_encoder=True)
    if encoder.encoder == "auto":
        layers = encoder.encoder_layers or _LAYERS[language]
        encoder = replace(encoder, encoder=_ENCODERS[language], encoder_layers=layers)
    return replace(settings, encoder=encoder)
