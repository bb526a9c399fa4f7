"""Settings that every slot tagger shares."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Settings:
    # An exported classifier to take the intent from; "" trains one on the same rows.
    intent_model: str = ""
    # The model to train for that. `accurate` takes the lower half of the tagger's encoder.
    intent_classifier: Literal["fast", "accurate"] = "fast"
    # Whether the tagger reads the intent.
    use_intent: bool = True
    # Word lists, each NAME=FILE. One named after a slot joins that slot's training values.
    lexicons: tuple[str, ...] = ()
    use_lexicons: bool = True
    # Train each epoch on rows with other slot values, which teaches how far to trust a lexicon.
    vary_values: bool = True
    # "word2vec" trains them on the training text, a path reads them, and "" starts at random.
    vectors: str = ""
