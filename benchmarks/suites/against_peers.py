"""Training and serving, side by side with the peers. The last row of a group is ours."""

import statistics

from bench import Bench
from suites import Rows
from tfshorttext.models.encoder import DEFAULT_ENCODERS
from timing import Result

CLASSIFICATION = ("thucnews", "kuake_qic", "toutiao", "trec", "clinc150")
# Twice as fast as the default's twelve layers. Four are faster still, but lose accuracy.
SHORT_BERT = {"model": "accurate", "encoder_layers": 6, "epochs": 3}


def cheap(bench: Bench) -> Rows:
    for name in CLASSIFICATION:
        work = bench.data(name)
        yield name, "TF-IDF + SVM", bench.run("peers.cheap:tfidf_svm", "scratch", work)
        yield name, "fastText", bench.run("peers.cheap:fasttext", "scratch", work)
        yield (
            name,
            "`fast`",
            bench.run("ours:train_and_predict", "scratch", work, settings={"model": "fast"}),
        )


def fine_tuning(bench: Bench) -> Rows:
    for name, language in (("kuake_qic", "zh"), ("trec", "en")):
        if name in bench.skipped:
            continue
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
    """Runs the trec models that `fine-tuning` leaves."""
    work = bench.data("trec")
    peer, ours = (work | {"model": str(bench.folder / f"trec-{n}")} for n in ("peer", "ours"))
    yield "Default", "`accurate`", bench.run("ours:predict", "scratch", ours)
    yield "Encoder", "Transformers, bfloat16", bench.run("peers.bert:pipeline", "scratch", peer)
    bench.run("ours:train", "trec-short", work, settings=SHORT_BERT)
    short = work | {"model": str(bench.folder / "trec-short")}
    yield "Encoder", "`accurate`, 6 layers", bench.run("ours:predict", "scratch", short)
    yield "Student", "ONNX Runtime, int8", bench.run("peers.bert:onnx_int8", "scratch", peer)
    yield "Student", "distilled `fast`", bench.run("ours:distill_and_predict", "student", short)


def _mean(runs: list[Result]) -> Result:
    means = {name: statistics.mean(run[name] for run in runs) for name in runs[0]}
    return means | {"seeds": len(runs)}
