"""Training and serving, side by side with the peers. The last row of a group is ours."""

import math
import statistics

from bench import Bench
from suites import Rows
from tfshorttext.models.encoder import DEFAULT_ENCODERS
from timing import Result, Work

CLASSIFICATION = {
    "thucnews": "zh", "kuake_qic": "zh", "toutiao": "zh", "trec": "en", "clinc150": "en",
}  # fmt: skip
FINE_TUNED = {"kuake_qic": "zh", "trec": "en"}
TAGGED = {"smp2019": "zh", "atis": "en"}
# An encoder is timed on at most this many test rows.
_TIMED_TEXTS, _TIMED_PAIRS = 2000, 1000


def cheap(bench: Bench) -> Rows:
    for name, _ in _wanted(bench, CLASSIFICATION):
        work = bench.data(name)
        yield name, "TF-IDF + SVM", bench.run("peers.cheap:tfidf_svm", "scratch", work)
        yield name, "fastText", bench.run("peers.cheap:fasttext", "scratch", work)
        yield (
            name,
            "`fast`",
            bench.run("ours:train_and_predict", f"{name}-fast", work, settings={"model": "fast"}),
        )


def fine_tuning(bench: Bench) -> Rows:
    for name, language in _wanted(bench, FINE_TUNED):
        work = bench.data(name) | {"encoder": DEFAULT_ENCODERS[language]}
        seeds = range(bench.seeds)
        runs = [bench.run("peers.bert:fine_tune", f"{name}-peer", work, seed=s) for s in seeds]
        yield name, "Transformers", _mean(runs)
        settings = ({"model": "accurate", "seed": seed} for seed in seeds)
        runs = [bench.run("ours:train", f"{name}-ours", work, settings=own) for own in settings]
        yield name, "`accurate`", _mean(runs)


def small_models(bench: Bench) -> Rows:
    work, shared = bench.data("thucnews"), {"epochs": 1, "batch_size": 128, "learning_rate": 5e-3}
    for group, peer, ours in (
        ("TextCNN", "textcnn", {"model": "textcnn"}),
        ("BiLSTM-attention", "bilstm", {"model": "bigru-att", "cell": "lstm"}),
    ):
        yield group, "PyTorch", bench.run(f"peers.small:{peer}", "scratch", work, settings=shared)
        settings = {**shared, **ours, "encoder": "none"}
        yield group, "ours", bench.run("ours:train", "scratch", work, settings=settings)
    settings = {**shared, "model": "lbma-semantic", "grow_to": 0, "vectors": "", "contrast": 0}
    settings |= {"partner": "none", "ngram_vectors": 0, "vary_pairs": False}
    work = bench.data("afqmc") | {"settings": settings}
    yield "LBMA", "Keras `fit`", bench.run("ours:plain_keras_lbma", "scratch", work)
    yield "LBMA", "ours", bench.run("ours:train", "scratch", work)


def serving(bench: Bench) -> Rows:
    """Runs the models that `fine-tuning` leaves. Without its peer, an untuned one gives speeds."""
    for name, language in _wanted(bench, CLASSIFICATION):
        test = bench.data(name)["test"]
        # Some test parts are sorted by label, so the rows are spread over the whole part.
        step = math.ceil(len(test["texts"]) / _TIMED_TEXTS)
        work = {"test": {key: column[::step] for key, column in test.items()}}
        yield name, "ONNX Runtime", _onnx(bench, name, language, work)
        ours = bench.model(f"{name}-ours", "accurate", name)
        yield name, "`accurate`", bench.run("ours:predict", "scratch", work, model=ours)


def fast_slots(bench: Bench) -> Rows:
    for name, _ in _wanted(bench, TAGGED):
        work = bench.slot_data(name)
        yield name, "CRFsuite", bench.run("peers.crfsuite:tagger", f"{name}-crfsuite", work)
        ours = bench.model(f"{name}-fast", "fast", name)
        yield name, "`fast`", bench.run("ours:predict", "scratch", work, model=ours)


def accurate_slots(bench: Bench) -> Rows:
    """The peer is untuned, and gives a text one label, which is no more work than its tags."""
    for name, language in _wanted(bench, TAGGED):
        work = bench.slot_data(name)
        yield name, "ONNX Runtime", _onnx(bench, name, language, work)
        settings = {"intent_classifier": "fast"} if name == "atis" else {}
        ours = bench.model(f"{name}-ours", "accurate", name, **settings)
        yield name, "`accurate`", bench.run("ours:predict", "scratch", work, model=ours)


def accurate_pairs(bench: Bench) -> Rows:
    work = {"test": {name: own[:_TIMED_PAIRS] for name, own in bench.data("bq")["test"].items()}}
    joined = work["test"] | {"texts": ["[SEP]".join(pair) for pair in work["test"]["texts"]]}
    yield "bq", "ONNX Runtime", _onnx(bench, "bq", "zh", {"test": joined})
    ours = bench.model("bq-ours", "accurate", "bq")
    yield "bq", "`accurate`", bench.run("ours:predict", "scratch", work, model=ours)


def cores(bench: Bench) -> Rows:
    """Each kind of model against its peer, on two cores."""
    for suite in (serving, accurate_slots, accurate_pairs, _fast_intents, fast_slots):
        kind = "fast" if suite in (_fast_intents, fast_slots) else "accurate"
        for name, contestant, figures in suite(bench):
            yield f"{name}, {kind}", contestant, figures


def _fast_intents(bench: Bench) -> Rows:
    for name, _ in _wanted(bench, FINE_TUNED):
        work = bench.data(name)
        yield name, "fastText", bench.run("peers.cheap:fasttext", "scratch", work)
        ours = bench.model(f"{name}-fast", "fast", name)
        yield name, "`fast`", bench.run("ours:predict", "scratch", work, model=ours)


def _onnx(bench: Bench, name: str, language: str, work: Work) -> Result:
    tuned = bench.folder / f"{name}-peer"
    source, onnx = (tuned, name) if tuned.exists() else (DEFAULT_ENCODERS[language], language)
    if not (bench.folder / f"{onnx}-onnx/config.json").exists():
        bench.run("peers.bert:write_onnx", f"{onnx}-onnx", {}, model=str(source))
    figures = bench.run("peers.onnx_int8:predict", f"{onnx}-onnx", work)
    return {key: value for key, value in figures.items() if key != "accuracy" or tuned.exists()}


def _wanted(bench: Bench, languages: dict[str, str]) -> list[tuple[str, str]]:
    return [(name, own) for name, own in languages.items() if name not in bench.skipped]


def _mean(runs: list[Result]) -> Result:
    means = {name: statistics.mean(run[name] for run in runs) for name in runs[0]}
    return means | {"seeds": len(runs)}
