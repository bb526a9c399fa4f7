"""The settings of a token embedding that is learnt from the training text."""

from dataclasses import dataclass

from tfshorttext.settings import setting, share


@dataclass(frozen=True)
class VectorSettings:
    vectors: str = setting(
        "", "Initial vectors: `word2vec` trains them, a path reads them, and empty is random."
    )


@dataclass(frozen=True)
class EmbeddingSettings(VectorSettings):
    word_dropout: float = share(0.0, "The share of training tokens that are hidden.")
