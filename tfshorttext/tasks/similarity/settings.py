"""Settings that every pair model shares."""

from dataclasses import dataclass
from typing import Literal

from tfshorttext.data.augment.edits import parse_times
from tfshorttext.errors import UserError


@dataclass(frozen=True)
class Settings:
    # "word2vec" trains them on the training text, a path reads them, and "" starts at random.
    vectors: str = ""
    # "5x" adds four edited copies of each pair.
    augment: str = "1x"
    # A file of synonyms for `augment`. Without one they are neighbours among word vectors.
    thesaurus: str = ""
    # Fewer pairs than this get up to six copies, with their texts swapped for known paraphrases.
    grow_to: int = 0
    # Whether each epoch after the first also swaps texts for known paraphrases.
    vary_pairs: bool = False
    # A second model with no encoder, whose logit is added with a weight fitted on dev.
    partner: Literal["none", "fast", "lbma-semantic"] = "none"
    # The share of training tokens that are hidden.
    word_dropout: float = 0.0
    # The weight of a second loss: picking a text's match out of the whole batch.
    contrast: float = 0.0
    # What the SVM reads: the network's and the lexical features, the latter alone, or no SVM.
    fusion: Literal["both", "lexical", "none"] = "none"
    # The share of training rows kept from the network to fit the SVM on; 0 uses the dev part.
    svm_share: float = 0.0
    # The lowest score that is a match; 0 picks the best for `threshold_metric` on dev.
    threshold: float = 0.0
    threshold_metric: Literal["accuracy", "f1"] = "accuracy"

    def __post_init__(self) -> None:
        if parse_times(self.augment) == 1 and self.thesaurus:
            raise UserError("A thesaurus is only used to augment. Add --augment 2x, or more.")
        if self.partner != "none" and self.fusion != "none":
            raise UserError("A model has a partner or an SVM, not both. Add --set fusion=none.")
        for key, most in {"svm_share": 0.5, "threshold": 1}.items():
            if getattr(self, key) > most:
                raise UserError(f"{key} must be at most {most}, not {getattr(self, key)}.")
