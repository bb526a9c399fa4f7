"""Which encoder a knowledge base gets when the user names none."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tfshorttext.data.examples import Examples, has_answer

if TYPE_CHECKING:
    from tfshorttext.tasks.settings import Settings

# It is slower than a MiniLM, and finds far more paraphrases that share no word with their entry.
_ENGLISH_ENCODER = "sentence-transformers/all-mpnet-base-v2"
# BERT knows Chinese better than the multilingual sentence encoder, but must be taught what a
# paraphrase is. That takes this many questions that share their answer with another.
_ENOUGH_TO_TEACH = 500
_LAYERS, _RATE = {"encoder_layers": 9, "frozen_layers": 4}, {"encoder_learning_rate": 1e-4}


def choose_encoder(settings: "Settings", train: Examples, language: str) -> "Settings":
    if settings.encoder.encoder != "auto":
        return settings
    from tfshorttext.models.encoder import DEFAULT_ENCODERS, SENTENCE_ENCODERS

    if language != "zh" or settings.encoder.freeze_encoder or not _can_teach(train):
        name = (SENTENCE_ENCODERS | {"en": _ENGLISH_ENCODER})[language]
        return replace(settings, encoder=replace(settings.encoder, encoder=name))

    def unnamed(values: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in values.items() if key not in settings.named}

    encoder = replace(settings.encoder, encoder=DEFAULT_ENCODERS[language], **unnamed(_LAYERS))
    return replace(settings, encoder=encoder, training=replace(settings.training, **unnamed(_RATE)))


def _can_teach(train: Examples) -> bool:
    wordings = Counter({row.text: row.answer for row in train.rows if has_answer(row)}.values())
    return sum(count for count in wordings.values() if count > 1) >= _ENOUGH_TO_TEACH
