"""The tables of the default recipes, in docs/accuracy.md and docs/distillation.md."""

from dataclasses import replace

from reproduction.tables import Headline, Table
from reproduction.trial import Trial

PAIRS = {"Accuracy": "accuracy", "F1": "f1", "AUC": "auc"}
LABELS = {"Accuracy": "accuracy", "Macro F1": "macro_f1"}
_MINI_LM = {
    "encoder": "sentence-transformers/all-MiniLM-L12-v2",
    "frozen_layers": 2,
    "encoder_learning_rate": "2e-4",
}
THUCNEWS = Trial("ab-cnn-bigru-att", "thucnews", {"epochs": 1})
LBMA = Trial("lbma", "bq", seeds=3)
_KUAKE = Trial("accurate", "kuake_qic", seeds=3)
_ATIS = Trial("accurate", "atis", {"intent_classifier": "fast"})
SLOT_MODELS = [
    Trial("attention-multi-feature", "atis"),
    _ATIS,
    Trial("attention-multi-feature", "smp2019"),
    Trial("accurate", "smp2019"),
]


def default_tables() -> list[Table | Headline]:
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
            THUCNEWS,
            Trial("accurate", "thucnews"),
            Trial("bert-bigru-mha", "toutiao"),
            Trial("accurate", "toutiao"),
            Trial("att-bilstm-cnn", "trec"),
            Trial("accurate", "trec"),
            Trial("accurate", "trec", {"encoder": "albert/albert-base-v2", "epochs": 1}),
        ),
        table("scope", scope, *(Trial("accurate", "clinc150", own) for own in ({}, _MINI_LM))),
        table(
            "pairs",
            PAIRS,
            LBMA,
            *(Trial("lbma", data) for data in ("bq_pooled", "afqmc")),
            Trial("accurate", "bq"),
            Trial("accurate", "afqmc", {"epochs": 2}),
        ),
        table(
            "slots",
            {"Slot F1": "slot_f1", **slots, "Whole sentence": "sentence_accuracy"},
            *SLOT_MODELS,
            Trial("fast", "atis"),
            Trial("fast", "smp2019"),
        ),
        table(
            "students",
            {"Teacher": "teacher", "Student": "student"}
            | {"Student's calibration error": "calibration_error"},
            *(replace(trial, method="distilled", seeds=1) for trial in (THUCNEWS, _KUAKE, _ATIS)),
            page="distillation.md",
        ),
        table(
            "few-labels",
            {"Teacher": "teacher", "`fast` alone": "alone", "Student": "student"},
            Trial("accurate", "thucnews", method="distilled_from_few"),
            page="distillation.md",
        ),
    ]
