"""Every table, by the name that `reproduce.py` takes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from reproduction.defaults import LABELS, PAIRS, SLOT_MODELS, THUCNEWS, default_tables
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


def _lbma() -> list[Table | Headline]:
    page, plain = "papers/lbma.md", {"grow_to": 0, "epochs": 3}
    names = {"ngram": "N-gram", "edit": "Edit distance", "jaccard": "Jaccard"}
    lexical = {label: Trial(name, "bq", {}, "one_feature") for name, label in names.items()}
    lexical["All three, SVM"] = Trial("lexical-svm", "bq", {}, "fitted")
    siamese = ["siamese-lstm", "siamese-lstm-att", "siamese-lstm-self-att", "lbma-semantic"]
    copies = {"1x": Trial("lbma", "bq", plain, "fitted", 3)}
    copies |= {n: Trial("lbma", "bq", {**plain, "augment": n}, "fitted") for n in ("2x", "5x")}
    splits = {
        "No shared sentences": "sentence_split",
        "Random pairs": "pair_split",
        "Augmented 5x, then random pairs": "augmented_before_split",
    }
    steps: dict[str, dict[str, Any]] = {
        "Default": {},
        "No case folding": {"fold_case": False},
        "No width folding": {"fold_width": False},
        "No traditional to simplified": {"simplify": False},
        "Junk characters dropped": {"drop_symbols": True},
        "Stop words dropped": {"drop_stop_words": True},
        "Typos corrected": {"correct_typos": True},
        "Words, not characters": {"unit": "word"},
    }
    quick: dict[str, Any] = {**plain, "vectors": ""}
    ours = _as_written("lbma", "bq"), Trial("lbma", "bq")
    return [
        Headline(page, [Figure("Accuracy on `bq`", "accuracy", "94.69, on private data", *ours)]),
        _as_written_table(page, "paper", PAIRS, "bq", [*siamese, "lbma"]),
        Table(page, "lexical", {"Accuracy": "accuracy", "AUC": "auc"}, lexical),
        Table(
            page,
            "siamese",
            {**PAIRS, "Accuracy's spread": "fold_spread"},
            _each(siamese, "bq", "five_folds", **quick, contrast=0.2),
        ),
        Table(page, "fusion", PAIRS, _each(["lbma-semantic", "lbma"], "bq", "fitted", 3, **plain)),
        Table(page, "augmentation", PAIRS, copies),
        Table(
            page,
            "protocol",
            {"Accuracy": "accuracy", "Test pairs with a known sentence": "overlap"},
            {label: Trial("lbma", "bq", plain, method) for label, method in splits.items()},
        ),
        Table(
            page,
            "preprocessing",
            {"Dev AUC": "dev_score"},
            {label: Trial("fast", "bq", quick | s, "on_dev", 3) for label, s in steps.items()},
        ),
    ]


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
    "lbma": _lbma(),
    "ab-cnn-bigru-att": _ab_cnn_bigru_att(),
    "att-bilstm-cnn": _att_bilstm_cnn(),
    "attention-multi-feature": _attention_multi_feature(),
    "bert-bigru-mha": _bert_bigru_mha(),
    "defaults": default_tables(),
}


def markdown(paper: str, name: str) -> str:
    return next(table.markdown() for table in PAPERS[paper] if table.name == name)
