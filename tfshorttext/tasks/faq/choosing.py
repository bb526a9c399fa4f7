"""Which encoder a knowledge base gets when the user names none."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from tfshorttext.data.examples import Examples, has_answer

if TYPE_CHECKING:
    from tfshorttext.tasks.settings import Settings

# It is slower than a MiniLM, and finds far more paraphrases that share no word with their entry.
_ENGLISH_ENCODER = "sentence-transformers/all-mpnet-base-v2"
# BERT knows Chinese better than the multilingual sentence encoder, but must be taught what a
# paraphrase is. That takes this many questions that share their answer with another.
_ENOUGH_TO_TEACH = 500
_TAUGHT = {"encoder_layers": 9, "frozen_layers": 4, "encoder_learning_rate": 1e-4}


def choose_encoder(settings: "Settings", train: Examples, language: str) -> "Settings":
    if settings.encoder.encoder != "auto":
        return settings
    from tfshorttext.models.encoder import DEFAULT_ENCODERS, SENTENCE_ENCODERS

    name, own = (SENTENCE_ENCODERS | {"en": _ENGLISH_ENCODER})[language], {}
    if language == "zh" and not settings.encoder.freeze_encoder and _can_teach(train):
        name = DEFAULT_ENCODERS[language]
        own = {key: value for key, value in _TAUGHT.items() if key not in settings.named}
    rate = own.pop("encoder_learning_rate", settings.training.encoder_learning_rate)
    return replace(
        settings,
        encoder=replace(settings.encoder, encoder=name, **own),
        training=replace(settings.training, encoder_learning_rate=rate),
    )


def _can_teach(train: Examples) -> bool:
    wordings = Counter({row.text: row.answer for row in train.rows if has_answer(row)}.values())
    return sum(count for count in wordings.values() if count > 1) >= _ENOUGH_TO_TEACH
