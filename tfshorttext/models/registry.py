"""Every model by name. Importing this does not import Keras."""

import importlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any

from tfshorttext.errors import UserError

DEFAULT_MODEL = "accurate"


@dataclass(frozen=True)
class ModelSpec:
    """`file` has `Settings`, `RECIPES` and `build(settings, sizes)`. `preset` overrides recipes."""

    name: str
    task: str
    file: str
    summary: str
    preset: Mapping[str, Any] = field(default_factory=dict)

    @property
    def module(self) -> ModuleType:
        return importlib.import_module(f"tfshorttext.models.{self.file}")


def _entries(task: str, file: str, *models: tuple[str, str, dict[str, Any]]) -> list[ModelSpec]:
    return [ModelSpec(name, task, file, summary, preset) for name, summary, preset in models]


# Wide convolutions are nearly all of the work, and bfloat16 halves it.
_CNN_ALONE = {"rnn": "none", "precision": "half"}
# A baseline shares its paper's recipes, less the inputs, layers and losses that we added to them.
_EVEN: dict[str, Any] = {"weigh_rare_labels": False}
_WORD2VEC = {**_EVEN, "encoder": "", "vectors": "word2vec", "heads": 0}
_NO_BAG = {**_EVEN, "ngrams": 0, "svm_weight": 0.0}
_PLAIN_SIAMESE = {"grow_to": 0, "contrast": 0.0}
_PLAIN_TAGGER = {
    "features": ("tokens",),
    **dict.fromkeys(("use_lexicons", "use_intent", "vary_values", "share_tags"), False),
}

# fmt: off
_CLASSIFICATION = [
    *_entries("classification", "encoder_classifier",
        ("accurate", "Fine-tuned encoder, mean pooling", {}),
        ("encoder-linear", "Baseline: encoder, linear head on [CLS]",
            {**_EVEN, "pooling": "first", "method": "network"}),
    ),
    *_entries("classification", "fast_classifier",
        ("fast", "N-grams and a small CNN; no download", {}),
    ),
    *_entries("classification", "ab_cnn_bigru_att",
        ("ab-cnn-bigru-att", "Paper: encoder, mixed-pooling CNN beside BiGRU attention", {}),
        ("ab-cnn-bilstm-att", "Baseline: BiLSTM in place of BiGRU", {**_EVEN, "cell": "lstm"}),
        ("satt-bigru", "Baseline: BiGRU, self-attention",
            {**_EVEN, "cnn": "none", "rnn": "self-attention"}),
        ("self-attention-cnn", "Baseline: self-attention, CNN",
            {**_EVEN, "cnn": "after-self-attention", "rnn": "none"}),
        ("bigru-mcnn", "Baseline: BiGRU beside a CNN", {**_EVEN, "cnn": "max", "rnn": "last"}),
        ("mc-attcnn-attbigru", "Baseline: attention over CNN and BiGRU",
            {**_EVEN, "cnn": "attention"}),
        ("textcnn", "Ablation: plain CNN channel", {**_CNN_ALONE, "cnn": "max"}),
        ("improved-textcnn", "Ablation: mixed-pooling CNN channel", _CNN_ALONE),
        ("bigru-att", "Ablation: BiGRU attention channel", {"cnn": "none"}),
    ),
    *_entries("classification", "att_bilstm_cnn",
        ("att-bilstm-cnn", "Paper: CNN, peephole BiLSTM, attention; reads answers", {}),
        ("kim-cnn", "Baseline: Kim's CNN", {**_NO_BAG, "recurrent": "none"}),
        ("lstm-cnn", "Baseline: CNN, LSTM", {**_NO_BAG, "recurrent": "lstm"}),
    ),
    *_entries("classification", "bert_bigru_mha",
        ("bert-bigru-mha", "Paper: encoder, BiGRU, 8-head self-attention", {}),
        ("bert-bigru-self-attention", "Baseline: one head",
            {**_EVEN, "heads": 1, "residual": False}),
        ("bert-bigru", "Baseline: no attention", {**_EVEN, "heads": 0}),
        ("word2vec-bigru", "Baseline: word2vec, BiGRU", _WORD2VEC),
        ("word2vec-gru", "Baseline: word2vec, GRU", {**_WORD2VEC, "bidirectional": False}),
    ),
]

_SIMILARITY = [
    *_entries("similarity", "cross_encoder",
        ("accurate", "Fine-tuned encoder that reads both texts at once", {}),
    ),
    *_entries("similarity", "fast_matcher",
        ("fast", "A small CNN with token alignment; no download", {}),
    ),
    *_entries("similarity", "lbma",
        ("lbma", "Paper: LSTM attention network and lexical features, fused by an SVM", {}),
        ("lbma-semantic", "Ablation: the network without fusion", {"fusion": "none"}),
        ("lexical-svm", "Ablation: the lexical features alone", {"fusion": "lexical"}),
    ),
    *_entries("similarity", "siamese",
        ("siamese-lstm", "Baseline: Siamese LSTM", _PLAIN_SIAMESE),
        ("siamese-lstm-att", "Baseline: with attention",
            {**_PLAIN_SIAMESE, "pooling": "attention"}),
        ("siamese-lstm-self-att", "Baseline: with self-attention",
            {**_PLAIN_SIAMESE, "pooling": "self-attention"}),
    ),
]

_SLOTS = [
    *_entries("slots", "encoder_tagger",
        ("accurate", "Fine-tuned encoder, lexicons, CRF", {}),
    ),
    *_entries("slots", "tagger",
        ("fast", "Dilated CNN, lexicons, CRF; no download", {"max_vocabulary": 4500}),
        ("cnn-crf", "Baseline: two convolutions, CRF", {**_PLAIN_TAGGER, "dilations": (1, 1)}),
        ("bilstm-crf", "Baseline: BiLSTM, CRF", {**_PLAIN_TAGGER, "context": "bilstm"}),
    ),
    *_entries("slots", "attention_multi_feature",
        ("attention-multi-feature", "Paper: attention over words and lexicons, BiLSTM, CRF", {}),
        ("amf-without-lexicon", "Ablation: no lexicons", {"use_lexicons": False}),
        ("amf-without-cnn", "Ablation: no character CNN", {"convolution": False}),
        ("amf-without-words", "Ablation: no words, lexicons or attention",
            {"attention": False, "use_lexicons": False}),
    ),
]

_FAQ = [
    *_entries("faq", "embedder",
        ("accurate", "Sentence encoder and TF-IDF retrieval, then reranking", {}),
        ("fast", "N-gram vectors and TF-IDF retrieval, then reranking; no download",
            {"encoder": "", "learning_rate": 1e-2, "min_steps": 200}),
    ),
]
# fmt: on

MODELS = [*_CLASSIFICATION, *_SIMILARITY, *_SLOTS, *_FAQ]
# A task with no models of its own, and the task whose models it trains.
BORROWED = {"multilabel": "classification"}
# Each label of a message has its own key words, which takes a wider and longer-trained CNN.
_WIDER = {"embedding_dim": 64, "filters": 256, "min_steps": 1000, "max_length": 256}
_OWN = {("fast", "multilabel"): _WIDER | {"svm_weight": 2}}


def tasks_of(name: str) -> list[str]:
    if tasks := [spec.task for spec in MODELS if spec.name == name]:
        return tasks
    raise UserError(f"There is no model named {name!r}. `tfshorttext models` lists them.")


def find_model(name: str, task: str) -> ModelSpec:
    for spec in MODELS:
        if (spec.name, spec.task) == (name, BORROWED.get(task, task)):
            return replace(spec, task=task, preset={**spec.preset, **_OWN.get((name, task), {})})
    raise UserError(
        f"{name} is a model for {' or '.join(tasks_of(name))}, but the data is for {task}. "
        "Check the columns with `tfshorttext check FILE`, or choose from `tfshorttext models`."
    )
