"""Every table, by the name that `reproduce.py` takes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from reproduction.tables import Table
from reproduction.trial import Trial

PAIRS = {"Accuracy": "accuracy", "F1": "f1", "AUC": "auc"}
LABELS = {"Accuracy": "accuracy", "Macro F1": "macro_f1"}
SLOTS = {"Slot F1": "slot_f1", "Whole sentence": "sentence_accuracy"}
EPOCH = {"Epoch, s": "epoch_seconds"}
_MINI_LM = {
    "encoder": "sentence-transformers/all-MiniLM-L12-v2",
    "frozen_layers": 2,
    "encoder_learning_rate": "2e-4",
}
_THUCNEWS = Trial("ab-cnn-bigru-att", "thucnews", {"epochs": 1})
_KUAKE = Trial("accurate", "kuake_qic", seeds=3)
_ATIS = Trial("accurate", "atis", {"intent_classifier": "fast"})
_SLOT_MODELS = [
    Trial("attention-multi-feature", "atis"),
    _ATIS,
    Trial("attention-multi-feature", "smp2019"),
    Trial("accurate", "smp2019"),
]


def _each(
    models: Iterable[str], dataset: str, method: str, seeds: int = 1, **settings: Any
) -> dict[str, Trial]:
    return {f"`{model}`": Trial(model, dataset, settings, method, seeds) for model in models}


def _lbma() -> list[Table]:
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
    return [
        Table(page, "lexical", {"Accuracy": "accuracy", "AUC": "auc"}, lexical),
        Table(
            page,
            "siamese",
            {**PAIRS, "Accuracy's spread": "fold_spread"},
            _each(siamese, "bq", "five_folds", **quick),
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


def _ab_cnn_bigru_att() -> list[Table]:
    def table(name: str, *models: str) -> Table:
        settings: dict[str, Any] = {
            "freeze_encoder": True,
            "epochs": 3,
            "precision": "mixed_bfloat16",
        }
        rows = _each([*models, "ab-cnn-bigru-att"], "kuake_qic", "frozen_head", 3, **settings)
        return Table("papers/ab-cnn-bigru-att.md", name, LABELS | EPOCH, rows)

    return [
        table("comparison", "satt-bigru", "self-attention-cnn", "bigru-mcnn", "mc-attcnn-attbigru"),
        table("ablations", "textcnn", "improved-textcnn", "bigru-att"),
        table("cells", "ab-cnn-bilstm-att"),
    ]


def _att_bilstm_cnn() -> list[Table]:
    page, models = "papers/att-bilstm-cnn.md", ["kim-cnn", "lstm-cnn", "att-bilstm-cnn"]
    columns = {"Accuracy": "accuracy", "RMSE": "rmse"}
    short: dict[str, Any] = {"ngrams": 0, "max_length": 32, "epochs": 3}
    questions = _each(models, "medical_qa", "fitted", **short, use_answers=False)
    answers = _each(models, "medical_qa", "fitted", **short)
    return [
        Table(page, "trec", columns, _each(models, "trec", "fitted", 3, ngrams=0)),
        Table(page, "questions", columns, questions),
        Table(page, "answers", columns | {"Given the answer": "accuracy_with_answers"}, answers),
    ]


def _attention_multi_feature() -> list[Table]:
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
    new_words = {f"{t.dataset}: `{t.model}`": replace(t, method="new_words") for t in _SLOT_MODELS}
    return [
        Table(
            page, "atis", SLOTS, _each([*models, ours], "atis", "fitted", recipe="paper", epochs=4)
        ),
        Table(page, "smp2019", SLOTS, _each([*models, ours], "smp2019", "fitted", recipe="paper")),
        Table(page, "new-words", recall, new_words),
    ]


def _bert_bigru_mha() -> list[Table]:
    page = "papers/bert-bigru-mha.md"
    columns = {"Precision": "macro_precision", "Recall": "macro_recall", "F1": "macro_f1"}
    shared: dict[str, Any] = {"recipe": "paper", "rows": 6000, "epochs": 4}
    first: dict[str, Any] = {**shared, "learning_rate": 1e-3, "dropout": 0.25}
    vectors = _each(
        ["word2vec-gru", "word2vec-bigru"], "toutiao", "fitted", **first | {"epochs": 10}
    )
    vectors |= _each(["bert-bigru"], "toutiao", "frozen_head", **first)
    heads = ["bert-bigru", "bert-bigru-self-attention", "bert-bigru-mha"]
    return [
        Table(page, "vectors", columns, vectors),
        Table(page, "heads", columns, _each(heads, "toutiao", "frozen_head", 3, **shared)),
    ]


def _defaults() -> list[Table]:
    def table(
        name: str, columns: dict[str, str], *trials: Trial, page: str = "accuracy.md"
    ) -> Table:
        def label(trial: Trial) -> str:
            changes = (f"`{key}={value}`" for key, value in trial.settings.items())
            return " ".join([f"{trial.dataset}: `{trial.model}`", *changes])

        return Table(page, name, columns, {label(trial): trial for trial in trials})

    scope = {"In scope": "in_scope_accuracy", "Out-of-scope recall": "out_of_scope_recall"}
    slots = {"With the gold intent": "slot_f1_gold_intent", "Intent": "intent_accuracy"}
    return [
        table(
            "labels",
            {**LABELS, "Calibration error": "calibration_error"},
            Trial("ab-cnn-bigru-att", "kuake_qic"),
            _KUAKE,
            _THUCNEWS,
            Trial("bert-bigru-mha", "toutiao"),
            Trial("att-bilstm-cnn", "trec"),
            Trial("accurate", "trec"),
            Trial("accurate", "trec", {"encoder": "albert/albert-base-v2", "epochs": 1}),
        ),
        table("scope", scope, *(Trial("accurate", "clinc150", own) for own in ({}, _MINI_LM))),
        table(
            "pairs",
            PAIRS,
            *(Trial("lbma", data) for data in ("bq", "bq_pooled", "afqmc")),
            Trial("lbma", "bq", {"augment": "5x"}),
            Trial("accurate", "bq"),
            Trial("accurate", "afqmc", {"epochs": 1}),
        ),
        table(
            "slots",
            {"Slot F1": "slot_f1", **slots, "Whole sentence": "sentence_accuracy"},
            *_SLOT_MODELS,
            Trial("fast", "atis"),
            Trial("fast", "smp2019"),
        ),
        table(
            "students",
            {"Teacher": "teacher", "Student": "student", "`fast` alone": "alone"}
            | {"Student's calibration error": "calibration_error"},
            *(replace(trial, method="distilled", seeds=1) for trial in (_THUCNEWS, _KUAKE, _ATIS)),
            page="distillation.md",
        ),
    ]


PAPERS = {
    "lbma": _lbma(),
    "ab-cnn-bigru-att": _ab_cnn_bigru_att(),
    "att-bilstm-cnn": _att_bilstm_cnn(),
    "attention-multi-feature": _attention_multi_feature(),
    "bert-bigru-mha": _bert_bigru_mha(),
    "defaults": _defaults(),
}


def markdown(paper: str, name: str) -> str:
    return next(table.markdown() for table in PAPERS[paper] if table.name == name)
