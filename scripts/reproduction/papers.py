"""Every table, by the name that `reproduce.py` takes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from reproduction.defaults import LABELS, SLOT_MODELS, THUCNEWS, default_tables
from reproduction.lbma import lbma_tables
from reproduction.tables import Figure, Headline, Table
from reproduction.trial import Trial

SLOTS = {"Slot F1": "slot_f1", "Whole sentence": "sentence_accuracy"}
EPOCH = {"Epoch, s": "epoch_seconds"}
DEV = {"Dev score": "dev_score"}
STOP = {"Best epoch": "best_epoch", "Last epoch": "epochs"}


def _each(
    models: Iterable[str], dataset: str, method: str, seeds: int = 1, **settings: Any
) -> dict[str, Trial]:
    return {f"`{model}`": Trial(model, dataset, settings, method, seeds) for model in models}


def _as_written(model: str, dataset: str, method: str = "fitted", **changes: Any) -> Trial:
    return Trial(model, dataset, {"recipe": "paper", **changes}, method, seeds=3)


def _as_written_table(
    page: str, name: str, columns: dict[str, str], data: str, models: list[str], **changes: Any
) -> Table:
    rows = {f"`{model}`": _as_written(model, data, **changes) for model in models}
    return Table(page, name, columns | STOP, rows)


def _ab_cnn_bigru_att() -> list[Table | Headline]:
    page, ours = "papers/ab-cnn-bigru-att.md", "ab-cnn-bigru-att"

    def figure(label: str, reported: str, default: Trial) -> Figure:
        paper = _as_written(ours, default.dataset, "frozen_head")
        return Figure(label, "accuracy", reported, paper, default)

    def table(name: str, *models: str) -> Table:
        settings: dict[str, Any] = {
            "freeze_encoder": True,
            "epochs": 3,
            "precision": "mixed_bfloat16",
        }
        rows = _each([*models, ours], "kuake_qic", "frozen_head", 3, **settings)
        return Table(page, name, LABELS | EPOCH, rows)

    figures = [
        figure("Accuracy on KUAKE-QIC", "86.02", Trial(ours, "kuake_qic")),
        figure("Accuracy on THUCNews titles", "96.68", THUCNEWS),
    ]
    return [
        Headline(page, figures),
        table("comparison", "satt-bigru", "self-attention-cnn", "bigru-mcnn", "mc-attcnn-attbigru"),
        table("ablations", "textcnn", "improved-textcnn", "bigru-att"),
        table("cells", "ab-cnn-bilstm-att"),
    ]


def _att_bilstm_cnn() -> list[Table | Headline]:
    page, models = "papers/att-bilstm-cnn.md", ["kim-cnn", "lstm-cnn", "att-bilstm-cnn"]
    columns = {"Accuracy": "accuracy", "RMSE": "rmse"}
    short: dict[str, Any] = {"ngrams": 0, "max_length": 32, "epochs": 3}
    questions = _each(models, "medical_qa", "fitted", **short, use_answers=False)
    answers = _each(models, "medical_qa", "fitted", **short)
    ours = _as_written(models[-1], "trec"), Trial(models[-1], "trec")
    return [
        Headline(page, [Figure("Accuracy on TREC", "accuracy", "not in our copy", *ours)]),
        _as_written_table(page, "trec", columns | DEV, "trec", models, vectors="bert"),
        Table(page, "trec-default", columns, _each(models, "trec", "fitted", 3, ngrams=0)),
        Table(page, "questions", columns, questions),
        Table(page, "answers", columns | {"Given the answer": "accuracy_with_answers"}, answers),
    ]


def _attention_multi_feature() -> list[Table | Headline]:
    page, ours = "papers/attention-multi-feature.md", "attention-multi-feature"
    models = [
        "cnn-crf",
        "bilstm-crf",
        "amf-without-lexicon",
        "amf-without-cnn",
        "amf-without-words",
    ]
    recall = {
        f"{k.title()} {when}": f"{k}_{when}"
        for k in ("recall", "precision")
        for when in ("before", "after")
    }
    new_words = {f"{t.dataset}: `{t.model}`": replace(t, method="new_words") for t in SLOT_MODELS}
    paper = _as_written(ours, "atis")
    units = {"Span F1": "slot_f1", "Token F1": "token_f1", "Character F1": "character_f1"}
    readings = {
        "`--recipe paper`": paper,
        "With pretrained vectors": _as_written(ours, "atis", vectors="bert"),
        "With spelling": _as_written(ours, "atis", features="tokens,words,spellings"),
        "With no lexicons": _as_written("amf-without-lexicon", "atis"),
        "With a path past the attention": _as_written(ours, "atis", residual=True),
    }
    short = _each([*models, ours], "atis", "fitted", recipe="paper", epochs=4)
    return [
        Headline(page, [Figure("Slot F1 on ATIS", "slot_f1", "97.99", paper, SLOT_MODELS[0])]),
        Table(page, "readings", units | {"Token accuracy": "token_accuracy"} | STOP, readings),
        Table(page, "atis", SLOTS, short),
        Table(page, "smp2019", SLOTS, _each([*models, ours], "smp2019", "fitted", recipe="paper")),
        Table(page, "new-words", recall, new_words),
    ]


def _bert_bigru_mha() -> list[Table | Headline]:
    page = "papers/bert-bigru-mha.md"
    columns = {"Precision": "macro_precision", "Recall": "macro_recall", "F1": "macro_f1"}
    shared: dict[str, Any] = {"recipe": "paper", "rows": 6000, "epochs": 4}
    first: dict[str, Any] = {**shared, "learning_rate": 1e-3, "dropout": 0.25}
    vectors = _each(
        ["word2vec-gru", "word2vec-bigru"], "toutiao", "fitted", **first | {"epochs": 10}
    )
    vectors |= _each(["bert-bigru"], "toutiao", "frozen_head", **first)
    heads = ["bert-bigru", "bert-bigru-self-attention", "bert-bigru-mha"]
    ours = _as_written(heads[-1], "toutiao", "frozen_head"), Trial(heads[-1], "toutiao")
    return [
        Headline(page, [Figure("Macro F1 on Toutiao", "macro_f1", "not in our copy", *ours)]),
        Table(page, "vectors", columns, vectors),
        Table(page, "heads", columns, _each(heads, "toutiao", "frozen_head", 3, **shared)),
    ]


PAPERS = {
    "lbma": lbma_tables(),
    "ab-cnn-bigru-att": _ab_cnn_bigru_att(),
    "att-bilstm-cnn": _att_bilstm_cnn(),
    "attention-multi-feature": _attention_multi_feature(),
    "bert-bigru-mha": _bert_bigru_mha(),
    "defaults": default_tables(),
}


def markdown(paper: str, name: str) -> str:
    return next(table.markdown() for table in PAPERS[paper] if table.name == name)
