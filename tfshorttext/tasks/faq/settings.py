"""Settings for answering from a knowledge base."""

from dataclasses import dataclass

from tfshorttext.settings import setting, share, size


@dataclass(frozen=True)
class FaqSettings:
    similarity_model: str = setting("", "An exported pair model, whose score helps to rerank.")
    threshold: float = setting(0.0, "The lowest score that is a match; 0 fits it.")
    ngrams: int = size(100_000, "The most n-grams that get a vector.")
    word_dropout: float = share(0.15, "The share of training tokens that are hidden.")
