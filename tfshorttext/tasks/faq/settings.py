"""Settings for answering from a knowledge base."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # An exported pair model, whose score joins the reranker's evidence.
    similarity_model: str = ""
    # The lowest score that is a match; 0 sets it on held-out questions.
    threshold: float = 0.0
    # As for classifiers; used only without an encoder.
    ngrams: int = 100_000
    word_dropout: float = 0.15
