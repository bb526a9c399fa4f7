"""Settings that every classifier shares."""

from dataclasses import dataclass

from tfshorttext.settings import setting, share
from tfshorttext.tasks.embedding_settings import EmbeddingSettings


@dataclass(frozen=True)
class ClassificationSettings(EmbeddingSettings):
    use_answers: bool = setting(False, "Also learn each row with its answer, if it has one.")
    label_smoothing: float = share(0.0, "The share of a target that is spread over all labels.")
    weigh_rare_labels: bool = setting(True, "Give extra weight to the labels that have few rows.")
    level_confidence: float = share(
        0.5, "In a hierarchy, a label less sure than this gives way to a parent that is as sure."
    )
    false_alarms: float = share(
        0.05, "The share of rightly answered messages that out_of_scope may flag."
    )
