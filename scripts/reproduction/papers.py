"""Every table, by the name that `reproduce.py` takes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from reproduction.defaults import LABELS, SLOT_MODELS, THUCNEWS, default_tables
from reproduction.lbma import lbma_tables
from reproduction.tables import Figure, Headline, Table
from reproduction.trial import Trial

SLOTS = {"Slot F1": "slot_f1", "Whole sentence": "sentence_accuracy"}
STOP = {"Best epoch": "best_epoch", "Last epoch": "epochs"}


def _table(page: str, name: str, columns: dict[str, str], rows: dict[str, Trial]) -> Table:
    return Table(page, name, columns, rows, shows_missing=False)


def _each(
    models: Iterable[str], dataset: str, method: str, seeds: int = 1, **settings: Any
) -> dict[str, Trial]:
    return {f"`{model}`": Trial(model, dataset, settings, method, seeds) for model in models}


def _as_written(model: str, dataset: str, method: str = "fitted", **changes: Any) -> Trial:
    return Trial(model, dataset, {"recipe": "paper", **changes}, method, seeds=3)


def _each_as_written(models: Iterable[str], *where: str, **changes: Any) -> dict[str, Trial]:
    return {f"`{model}`": _as_written(model, *where, **changes) for model in models}


def _ab_cnn_bigru_att() -> list[Table | Headline]:
    page, ours = "papers/ab-cnn-bigru-att.md", "ab-cnn-bigru-att"
    models = [ours, "textcnn", "improved-textcnn", "bigru-att", "ab-cnn-bilstm-att"]
    models += ["satt-bigru", "self-attention-cnn", "bigru-mcnn", "mc-attcnn-attbigru"]
    kuake = _each_as_written(models, "kuake_qic", "frozen_head")
    titles = _as_written(ours, "thucnews", "frozen_head", rows=6000)
    figures = [
        Figure(
            "Accuracy on KUAKE-QIC",
            "accuracy",
            "86.02",
            kuake[f"`{ours}`"],
            Trial(ours, "kuake_qic"),
        ),
        Figure("Accuracy on THUCNews titles", "accuracy", "96.68", titles, THUCNEWS),
    ]
    timed = LABELS | {"Best epoch": "best_epoch", "Epoch, s": "epoch_seconds"}
    # The paper's model and its three ablations come first.
    return [Headline(page, figures), replace(_table(page, "paper", timed, kuake), charted=4)]


def _att_bilstm_cnn() -> list[Table | Headline]:
    page, models = "papers/att-bilstm-cnn.md", ["att-bilstm-cnn", "kim-cnn", "lstm-cnn"]
    columns = {"Accuracy": "accuracy", "RMSE": "rmse"}
    short: dict[str, Any] = {"ngrams": 0, "max_length": 32, "epochs": 3}
    questions = _each(models, "medical_qa", "fitted", **short, use_answers=False)
    answers = _each(models, "medical_qa", "fitted", **short)
    trec = _each_as_written(models, "trec", vectors="bert")
    ours = trec[f"`{models[0]}`"], Trial(models[0], "trec")
    trec[f"`{models[0]}`, vectors from TREC alone"] = _as_written(models[0], "trec")
    return [
        Headline(page, [Figure("Accuracy on TREC", "accuracy", "not in our copy", *ours)]),
        _table(page, "trec", columns | {"Dev accuracy": "dev_score"} | STOP, trec),
        _table(page, "trec-default", columns, _each(models, "trec", "fitted", 3, ngrams=0)),
        _table(page, "questions", columns, questions),
        _table(page, "answers", columns | {"Given the answer": "accuracy_with_answers"}, answers),
    ]


def _attention_multi_feature() -> list[Table | Headline]:
    page, ours = "papers/attention-multi-feature.md", "attention-multi-feature"
    ablations = ["amf-without-lexicon", "amf-without-cnn", "amf-without-words"]
    models = [ours, "cnn-crf", "bilstm-crf", *ablations]
    recall = {
        f"{k.title()} {when}": f"{k}_{when}"
        for k in ("recall", "precision")
        for when in ("before", "after")
    }
    new_words = {f"{t.dataset}: `{t.model}`": replace(t, method="new_words") for t in SLOT_MODELS}
    new_words |= {
        f"{data}: `{ours}`, `paper` recipe": Trial(ours, data, {"recipe": "paper"}, "new_words")
        for data in ("atis", "smp2019")
    }
    paper = _as_written(ours, "atis")
    units = {"Slot F1": "slot_f1", "Token F1": "token_f1", "Character F1": "character_f1"}
    readings = {
        "`--recipe paper`": paper,
        "Pretrained vectors": _as_written(ours, "atis", vectors="bert"),
        "Fixed lexicons": _as_written(ours, "atis", "fixed_lexicons"),
        "Spelling": _as_written(ours, "atis", features="tokens,words,spellings"),
        "Letters": _as_written(ours, "atis", "letters"),
        "All three": _as_written(ours, "atis", "letters_and_fixed_lexicons", vectors="bert"),
    }
    chinese = _each_as_written(models, "smp2019")
    chinese[f"`{ours}`, fixed lexicons"] = _as_written(ours, "smp2019", "fixed_lexicons")
    return [
        Headline(page, [Figure("Slot F1 on ATIS", "slot_f1", "97.99", paper, SLOT_MODELS[0])]),
        _table(page, "readings", units | {"Token accuracy": "token_accuracy"} | STOP, readings),
        _table(page, "atis", SLOTS | STOP, _each_as_written(models, "atis")),
        _table(page, "smp2019", SLOTS, chinese),
        _table(page, "new-words", recall, new_words),
    ]


def _bert_bigru_mha() -> list[Table | Headline]:
    page, ours = "papers/bert-bigru-mha.md", "bert-bigru-mha"
    columns = {"Precision": "macro_precision", "Recall": "macro_recall", "F1": "macro_f1"}
    titles: dict[str, Any] = {"rows": 6000, "without": "stock"}
    first: dict[str, Any] = {**titles, "learning_rate": 1e-3, "dropout": 0.25}
    vectors = _each_as_written(["bert-bigru"], "toutiao", "frozen_head", **first)
    static = ["word2vec-bigru", "word2vec-gru"]
    vectors |= _each_as_written(static, "toutiao", **first, vectors="lexical/tencent_chars.vec.gz")
    vectors[f"`{static[0]}`, vectors from the titles"] = _as_written(static[0], "toutiao", **first)
    models = [ours, "bert-bigru-self-attention", "bert-bigru"]
    heads = _each_as_written(models, "toutiao", "frozen_head", **titles)
    recipes = heads[f"`{ours}`"], Trial(ours, "toutiao")
    return [
        Headline(page, [Figure("Accuracy on Toutiao", "accuracy", "not in our copy", *recipes)]),
        _table(page, "heads", columns | STOP, heads),
        _table(page, "vectors", columns | STOP, vectors),
    ]


PAPERS = {
    "lbma": lbma_tables(),
    "ab-cnn-bigru-att": _ab_cnn_bigru_att(),
    "att-bilstm-cnn": _att_bilstm_cnn(),
    "attention-multi-feature": _attention_multi_feature(),
    "bert-bigru-mha": _bert_bigru_mha(),
    "defaults": default_tables(),
}
