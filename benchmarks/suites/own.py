"""Our own interfaces and scaling, with no peer."""

import json
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from typing import Any

import pandas as pd

import tfshorttext
from bench import Bench, timed
from suites import Rows
from tfshorttext.data.augment.mixing import mixed_rows
from tfshorttext.serving.preview.server import listen, preview_server

COMMAND = [sys.executable, "-m", "tfshorttext"]
_MODELS = {
    "`fast`, intents": ("fast", "classification"),
    "`accurate`, intents": ("accurate", "classification"),
    "`att-bilstm-cnn`": ("att-bilstm-cnn", "classification"),
    "`fast`, pairs": ("fast", "similarity"),
    "`lbma`": ("lbma", "similarity"),
    "`fast`, slots": ("fast", "slots"),
    "`attention-multi-feature`": ("attention-multi-feature", "slots"),
}
_BATCH = 256


def interfaces(bench: Bench) -> Rows:
    """Models are trained for one epoch on the bundled sample; the texts are afqmc's."""
    short = [row.text for row in bench.splits("afqmc").train.rows]
    for title, (name, task) in _MODELS.items():
        out = bench.folder / "interfaces" / f"{name}-{task}"
        model = tfshorttext.train(name, task=task, out=out, epochs=1)

        def texts(count: int, repeat: int = 1, model: tfshorttext.Model = model) -> list[list[str]]:
            sides = (islice(cycle(short), side, side + count) for side in range(len(model.inputs)))
            return [[text * repeat for text in side] for side in sides]

        result = {
            "python_ms": 1000 * _median(partial(model.predict, *texts(1)), 200),
            "short_per_second": 1000 / _median(partial(model.predict, *texts(1000))),
            "long_per_second": 1000 / _median(partial(model.predict, *texts(1000, 8)), 1),
        }
        batch = {
            key: [t.encode() for t in side]
            for key, side in zip(model.inputs, texts(_BATCH), strict=True)
        }
        result["saved_model_per_second"] = _BATCH / _median(partial(model.runner.run, batch))
        with listen("127.0.0.1", 0) as listener, preview_server(out) as server:
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            port = listener.getsockname()[1]
            remote = tfshorttext.load(f"http://127.0.0.1:{port}/v1/models/{out.name}")
            result["http_ms"] = 1000 * _median(partial(remote.predict, *texts(1)), 50)
            server.should_exit = True
            thread.join()
        # An encoder would take a quarter of an hour over the larger file.
        for count in (1,) if model.manifest["settings"].get("encoder") else (1, 100_000):
            file = bench.folder / "texts.jsonl"
            rows = (
                dict(zip(model.inputs, row, strict=True)) for row in zip(*texts(count), strict=True)
            )
            file.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
            cost = timed([*COMMAND, "predict", out, "--input", file, "--json"])
            result[f"command_{count}_seconds"] = cost["seconds"]
        yield title, "", result


def rows(bench: Bench) -> Rows:
    """Texts are mixed from thucnews; their labels are arbitrary."""
    titles, file, out = (
        bench.splits("thucnews").train.rows,
        bench.folder / "rows.csv",
        bench.folder / "rows",
    )
    for size in (100_000, 1_000_000):
        # Mixing drops repeats, so it is asked for more.
        mixed = [row.text for row in mixed_rows(titles, size * 3 // 2, seed=0)[:size]]
        labels = [f"c{len(text) % 10}" for text in mixed]
        pd.DataFrame({"text": mixed, "label": labels}).to_csv(file, index=False)
        for command in (
            ["check", file],
            ["train", "fast", "--train", file, "--epochs", "1", "--out", out],
            ["predict", out, "--input", file, "--output", file.with_name("answers.csv")],
        ):
            yield f"{len(mixed):,}", f"`{command[0]}`", timed([*COMMAND, *command])


def _median(call: Callable[[], Any], repeats: int = 3) -> float:
    """The median time of a call, after one to warm up."""
    times = []
    for _ in range(repeats + 1):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return sorted(times[1:])[repeats // 2]
