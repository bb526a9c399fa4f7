"""Our contestants, and the one peer that needs our environment: LBMA under plain Keras `fit`."""

import time
from typing import Any

import numpy as np
import pandas as pd

import tfshorttext
from tfshorttext.export.versions import find_version
from timing import Result, Work, accuracy, clock_for, measure, megabytes, serve

_ANSWER = {"classification": "label", "faq": "answer", "similarity": "match"}
_PADDED_LENGTH = 40


def frame(part: dict[str, list[Any]], label: str = "label") -> pd.DataFrame:
    pairs = not isinstance(part["texts"][0], str)
    texts = pd.DataFrame(part["texts"], columns=["text_a", "text_b"] if pairs else ["text"])
    return texts.assign(**{label: part["labels"]})


def fit(work: Work) -> tuple[tfshorttext.Model, Result]:
    """Without a dev part we hold a tenth of the rows out, where the peers train on them all."""
    started, settings = clock_for(work)(), work["settings"]
    rows = frame(work["train"], "answer" if settings.get("task") == "faq" else "label")
    dev, test = (frame(work[name]) if name in work else None for name in ("dev", "test"))
    model = tfshorttext.train(
        train=rows, dev=dev, test=test, out=work["out"], replace=True, **settings
    )
    cost = {"train_seconds": clock_for(work)() - started}
    if epochs := model.manifest["history"]:
        rows_seen = len(epochs) * model.manifest["data"]["train"]["rows"]
        cost["examples_per_second"] = rows_seen / sum(epoch["seconds"] for epoch in epochs)
    return model, cost


def answers(model: tfshorttext.Model, texts: list[Any]) -> list[Any]:
    if model.task == "slots":
        rows = model.predict(texts)
        return [[[s["name"], s["start"], s["end"]] for s in row["slots"]] for row in rows]
    found = (row[_ANSWER[model.task]] for row in model.predict(texts))
    return [answer if isinstance(answer, str) else str(int(answer)) for answer in found]


def train(work: Work) -> Result:
    model, cost = fit(work)
    return cost | {"accuracy": model.metrics["accuracy"]}


def export(work: Work) -> Result:
    tfshorttext.train(out=work["out"], **work["settings"])
    return {}


def predict(work: Work) -> Result:
    model = tfshorttext.load(work["model"])
    size = {"megabytes": megabytes(find_version(work["model"]))}
    return measure(lambda texts: answers(model, texts), work) | size


def train_and_predict(work: Work) -> Result:
    untested = {name: value for name, value in work.items() if name != "test"}
    return fit(untested)[1] | predict(work | {"model": work["out"]})


def plain_keras_lbma(work: Work) -> Result:
    tfshorttext.start_tensorflow()
    import keras

    from tfshorttext.models import lbma
    from tfshorttext.models.pairs import PairSizes

    characters = sorted({char for pair in work["train"]["texts"] for char in "".join(pair)})
    ids = {char: index + 2 for index, char in enumerate(characters)}

    def arrays(pairs: list[list[str]]) -> dict[str, np.ndarray]:
        columns = {}
        for own, side in enumerate("ab"):
            columns[f"ids_{side}"] = [[ids.get(c, 1) for c in pair[own]] for pair in pairs]
            columns[f"shared_{side}"] = [[c in pair[1 - own] for c in pair[own]] for pair in pairs]
        pad = {"maxlen": _PADDED_LENGTH, "padding": "post", "truncating": "post"}
        return {name: keras.utils.pad_sequences(rows, **pad) for name, rows in columns.items()}

    keras.utils.set_random_seed(0)
    network = lbma.build(lbma.Settings(), PairSizes(len(ids) + 2))
    model = keras.Model(network.input, network.output["logits"])
    model.compile(keras.optimizers.Adam(2e-3), keras.losses.BinaryCrossentropy(from_logits=True))
    inputs, same = arrays(work["train"]["texts"]), np.array(work["train"]["labels"], np.float32)
    started = time.perf_counter()
    model.fit(inputs, same, batch_size=work["settings"]["batch_size"], verbose=0)
    speed = len(same) / (time.perf_counter() - started)
    logits = model.predict(arrays(work["test"]["texts"]), batch_size=256, verbose=0)[:, 0]
    predicted = [str(int(logit > 0)) for logit in logits]
    return {"examples_per_second": speed, "accuracy": accuracy(predicted, work["test"]["labels"])}


if __name__ == "__main__":
    contestants = train, export, predict, train_and_predict, plain_keras_lbma
    serve({f.__name__: f for f in contestants})
