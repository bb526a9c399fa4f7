"""The settings of the two text front ends: word pieces for an encoder, and tokens."""

from dataclasses import dataclass
from typing import Literal

from tfshorttext.settings import setting, size


@dataclass(frozen=True)
class PieceSettings:
    """Letter case is not among them, because an encoder's vocabulary decides it."""

    max_length: int = size(128, "Tokens or word pieces read from a text. The rest is cut off.")
    fold_width: bool = setting(True, "Read full-width and other variant forms as the plain ones.")
    simplify: bool = setting(True, "Read traditional Chinese characters as simplified ones.")


@dataclass(frozen=True)
class TextSettings(PieceSettings):
    unit: Literal["char", "word"] = setting(
        "char", "Whether Chinese is read as characters or as words. English is always words."
    )
    fold_case: bool = setting(True, "Ignore letter case and accents.")
    drop_symbols: bool = setting(False, "Drop punctuation and emoji.")
    drop_stop_words: bool = setting(False, "Drop particles and courtesies, but no negation.")
    correct_typos: bool = setting(False, "Replace rare homophones of common training words.")
    user_dictionary: str = setting("", "A file of extra words for the segmenter.")
    min_count: int = setting(1, "A token that is rarer in the training text is unknown.")
    max_vocabulary: int = size(50_000, "The most tokens that get a vector of their own.")

    @property
    def segments(self) -> bool:
        return self.unit == "word" or self.drop_stop_words or self.correct_typos
