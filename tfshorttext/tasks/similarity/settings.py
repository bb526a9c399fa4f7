"""Settings that every pair model shares."""

from dataclasses import dataclass
from typing import Literal

from tfshorttext.data.augment.edits import parse_times
from tfshorttext.errors import UserError
from tfshorttext.settings import Unused, setting, unused_if
from tfshorttext.tasks.embedding_settings import EmbeddingSettings

_NO_CASCADE = "a cascade needs a partner, and no SVM"


@dataclass(frozen=True)
class SimilaritySettings(EmbeddingSettings):
    augment: str = setting(
        "1x", "`5x` adds four edited copies of each pair. `auto` does so if they fit in grow_to."
    )
    thesaurus: str = setting("", "A file of synonyms for augment, in place of vector neighbours.")
    grow_to: int = setting(0, "Fewer pairs than this get up to two copies, with paraphrases.")
    vary_pairs: bool = setting(False, "Swap texts for known paraphrases in each later epoch.")
    partner: Literal["none", "fast", "lbma-semantic"] = setting(
        "none", "A second network, with no encoder, whose score is weighed with the first's."
    )
    cascade: Literal["auto", "on", "off"] = setting(
        "auto", "The partner answers what it is sure of. `auto` is on with 200 dev rows."
    )
    ngram_vectors: int = setting(
        0, "The size of the vectors that n-grams learn from the matching pairs; 0 leaves them out."
    )
    contrast: float = setting(0.0, "The weight of a second loss: finding a match in the batch.")
    fusion: Literal["both", "stacked", "lexical", "none"] = setting(
        "none",
        "An SVM reads the `lexical` features, or `both` those and the network's. "
        "`stacked` weighs the latter's value with the network's own.",
    )
    word_evidence: bool = setting(
        False, "Check for negations, opposites, numbers, swapped roles and replaced words."
    )
    sentence_encoder: str = setting(
        "auto", "A sentence encoder whose similarity is evidence too: a name, `auto` or `none`."
    )
    svm_share: float = setting(0.0, "The share of training rows kept for the SVM; 0 uses dev.")
    threshold: float = setting(0.0, "The lowest score that is a match; 0 fits it on dev.")
    threshold_metric: Literal["accuracy", "f1"] = setting("accuracy", "What that fit maximises.")

    def __post_init__(self) -> None:
        for key, most in {"svm_share": 0.5, "threshold": 1}.items():
            if getattr(self, key) > most:
                raise UserError(f"{key} must be at most {most}, not {getattr(self, key)}.")

    @property
    def svm_alone(self) -> bool:
        return self.fusion in ("both", "lexical")

    @property
    def edited_copies(self) -> int:
        """Of each pair. `auto` has none until the training rows have decided it."""
        return 0 if self.augment == "auto" else parse_times(self.augment) - 1

    def unused(self) -> Unused:
        unedited = not self.edited_copies
        return (
            unused_if(unedited, "it makes no copies without --augment 2x or more", "thesaurus")
            | unused_if(self.fusion == "none", "it has no SVM", "svm_share", "semantic_features")
            | unused_if(self.svm_alone, "its SVM alone decides", "partner", "ngram_vectors")
            | unused_if(self.partner == "none" or self.fusion != "none", _NO_CASCADE, "cascade")
            | unused_if(not self.word_evidence, "word_evidence is off", "sentence_encoder")
            | unused_if(self.threshold, "its threshold is given", "threshold_metric")
        )
