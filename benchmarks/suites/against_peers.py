"""Training and serving, side by side with the peers. The last row of a group is ours."""

import statistics

from bench import Bench
from suites import Rows
from tfshorttext.models.encoder import DEFAULT_ENCODERS
from timing import Result

CLASSIFICATION = ("thucnews", "kuake_qic", "toutiao", "trec", "clinc150")
FINE_TUNED = {"kuake_qic": "zh", "trec": "en"}


def cheap(bench: Bench) -> Rows:
    for name in (name for name in CLASSIFICATION if name not in bench.skipped):
        work = bench.data(name)
        yield name, "TF-IDF + SVM", bench.run("peers.cheap:tfidf_svm", "scratch", work)
        yield name, "fastText", bench.run("peers.cheap:fasttext", "scratch", work)
        yield (
            name,
            "`fast`",
            bench.run("ours:train_and_predict", "scratch", work, settings={"model": "fast"}),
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
    work = bench.data("afqmc") | {"settings": settings}
    yield "LBMA", "Keras `fit`", bench.run("ours:plain_keras_lbma", "scratch", work)
    yield "LBMA", "ours", bench.run("ours:train", "scratch", work)


def serving(bench: Bench) -> Rows:
    """Runs the models that `fine-tuning` leaves. Without its peer, an untuned one gives speeds."""
    for name, language in _wanted(bench, FINE_TUNED):
        work, tuned, onnx = bench.data(name), bench.folder / f"{name}-peer", f"{name}-onnx"
        if not (bench.folder / onnx / "config.json").exists():
            source = str(tuned) if tuned.exists() else DEFAULT_ENCODERS[language]
            bench.run("peers.bert:write_onnx", onnx, {}, model=source)
        figures = bench.run("peers.onnx_int8:predict", onnx, work)
        if not tuned.exists():
            del figures["accuracy"]
        yield name, "ONNX Runtime", figures
        ours = str(bench.folder / f"{name}-ours")
        yield name, "`accurate`", bench.run("ours:predict", "scratch", work, model=ours)


def _wanted(bench: Bench, languages: dict[str, str]) -> list[tuple[str, str]]:
    return [(name, own) for name, own in languages.items() if name not in bench.skipped]


def _mean(runs: list[Result]) -> Result:
    means = {name: statistics.mean(run[name] for run in runs) for name in runs[0]}
    return means | {"seeds": len(runs)}
