"""The tables of docs/papers/lbma.md."""

from dataclasses import replace
from typing import Any

from reproduction.defaults import LBMA, PAIRS
from reproduction.tables import Figure, Headline, Table
from reproduction.trial import Trial

_ALL_PAIRS = 10_000
_STOP = {"Best epoch": "best_epoch", "Last epoch": "epochs"}
# The default recipe with only the paper's kinds of evidence: the network, and then the SVM too.
_PLAIN: dict[str, Any] = {"grow_to": 0, "epochs": 3, "vary_pairs": False, "word_evidence": False}
_NETWORK = _PLAIN | {"partner": "none", "ngram_vectors": 0}
_FUSED = _PLAIN | {"fusion": "both"}
# The network with no other noise in its training rows, and nothing beside it.
_UNAIDED = _NETWORK | {"word_dropout": 0, "fusion": "none", "min_steps": 150}
_COPIES: dict[str, dict[str, Any]] = {
    "no copies": {"augment": "1x"},
    "`5x`, word vectors": {"augment": "5x"},
    "`5x`, Cilin": {"augment": "5x", "thesaurus": "lexical/cilin.txt"},
}


def _each(models: list[str], method: str, seeds: int = 1, **settings: Any) -> dict[str, Trial]:
    return {f"`{model}`": Trial(model, "bq", settings, method, seeds) for model in models}


def _augmented(sizes: tuple[int, ...], **settings: Any) -> dict[str, Trial]:
    def trial(pairs: int, copies: dict[str, Any]) -> Trial:
        if pairs == _ALL_PAIRS:
            return LBMA if copies == {"augment": "5x"} else replace(LBMA, settings=copies)
        return Trial("lbma", "bq", {"pairs": pairs, **settings, **copies}, "fitted", 3)

    return {
        f"{pairs:,} pairs, {label}": trial(pairs, copies)
        for pairs in sizes
        for label, copies in _COPIES.items()
    }


def lbma_tables() -> list[Table | Headline]:
    page = "papers/lbma.md"
    names = {"ngram": "N-gram", "edit": "Edit distance", "jaccard": "Jaccard"}
    lexical = {label: Trial(name, "bq", {}, "one_feature") for name, label in names.items()}
    lexical["All three, SVM"] = Trial("lexical-svm", "bq", {}, "fitted")
    siamese = ["siamese-lstm", "siamese-lstm-att", "siamese-lstm-self-att", "lbma-semantic"]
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
    quick: dict[str, Any] = {**_NETWORK, "vectors": ""}
    paper = _each([*siamese, "lbma"], "fitted", 3, recipe="paper")
    ours = paper["`lbma`"], LBMA
    fusion = {"`lbma`": LBMA} | _each(["lbma-semantic"], "fitted", 3)
    return [
        Headline(page, [Figure("Accuracy on `bq`", "accuracy", "94.69, on private data", *ours)]),
        Table(page, "paper", PAIRS | _STOP, paper),
        Table(page, "lexical", {"Accuracy": "accuracy", "AUC": "auc"}, lexical),
        Table(
            page,
            "siamese",
            {**PAIRS, "Accuracy's spread": "fold_spread"},
            _each(siamese, "five_folds", **quick, contrast=0.2),
        ),
        Table(page, "fusion", PAIRS, fusion),
        Table(page, "augmentation-alone", PAIRS, _augmented((500, 2000), **_UNAIDED)),
        Table(page, "augmentation", PAIRS, _augmented((500, 2000, _ALL_PAIRS))),
        Table(
            page,
            "protocol",
            {"Accuracy": "accuracy", "Test pairs with a known sentence": "overlap"},
            {label: Trial("lbma", "bq", _FUSED, method) for label, method in splits.items()},
        ),
        Table(
            page,
            "preprocessing",
            {"Dev AUC": "dev_score"},
            {label: Trial("fast", "bq", quick | s, "on_dev", 3) for label, s in steps.items()},
        ),
    ]
