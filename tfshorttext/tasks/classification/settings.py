"""Settings that every classifier shares."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # "word2vec" trains them on the training text, a path reads them, and "" starts at random.
    vectors: str = ""
    # How many n-grams get an id, for a model that reads them.
    ngrams: int = 0
    # How much of a linear SVM on those n-grams is added to the trained network's logits.
    svm_weight: float = 0.0
    use_answers: bool = False
    # The share of training tokens that are hidden.
    word_dropout: float = 0.0
    label_smoothing: float = 0.0
    # The share of rightly answered messages that `out_of_scope` may flag. If the dev part has
    # out-of-scope messages, they set the threshold instead.
    false_alarms: float = 0.02
