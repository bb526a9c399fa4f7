"""32 clients call the preview server while it changes from one version of a model to another.

    python benchmarks/preview_load.py saved_models/intent/1 saved_models/intent/2

Each answer is counted as the old version's or the new one's for that client's own message, or as
wrong, or as an error. The two versions must differ, so train them with different seeds.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from tfshorttext.errors import UserError
from tfshorttext.export.runner import DEFAULT_SIGNATURE, Outputs
from tfshorttext.export.session import LocalRunner
from tfshorttext.serving.remote import connect

CLIENTS = 32
MESSAGES = [
    f"{request}{detail}"
    for request in [
        "查话费",
        "订机票",
        "播放音乐",
        "天气怎么样",
        "退款",
        "play jazz",
        "book it",
        "hi",
    ]
    for detail in ["", "，明天", "，北京到上海", " for 2 people please"]
]


def same(actual: Outputs, expected: Outputs) -> bool:
    return all(
        actual[name].shape == values.shape and np.allclose(actual[name], values, 0, 1e-6)
        if values.dtype.kind == "f"
        else np.array_equal(actual[name], values)
        for name, values in expected.items()
    )


def load_test(server: str, model_dir: Path, new_version: Path, seconds: float) -> Counter[str]:
    """`server` serves `model_dir`/1. Half-way through, `new_version` is copied in as 2."""
    local = {"old": LocalRunner(model_dir / "1"), "new": LocalRunner(new_version)}
    inputs = local["old"].signatures[DEFAULT_SIGNATURE].inputs
    requests = [dict.fromkeys(inputs, [message]) for message in MESSAGES]
    answers = [{age: model.run(request) for age, model in local.items()} for request in requests]
    switched, done = threading.Event(), threading.Event()

    def client(index: int) -> Counter[str]:
        remote, counts = connect(f"{server}/v1/models/{model_dir.name}"), Counter[str]()
        while not done.is_set():
            try:
                reply = remote.run(requests[index])
            except UserError as error:
                counts[f"error: {error}"] += 1
                continue
            outcome = next((age for age in local if same(reply, answers[index][age])), "wrong")
            counts[outcome] += 1
            if outcome == "new":
                switched.set()
        return counts

    with ThreadPoolExecutor(CLIENTS) as pool:
        results = pool.map(client, range(CLIENTS))
        try:
            time.sleep(seconds / 2)
            shutil.copytree(new_version, model_dir / ".incoming").rename(model_dir / "2")
            time.sleep(seconds / 2)
            switched.wait(60)  # A busy machine may still be loading it.
        finally:
            done.set()
        return sum(results, Counter())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--port", default="8611")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        model_dir = shutil.copytree(args.old, Path(folder, "model", "1")).parent
        command = [sys.executable, "-m", "tfshorttext", "serve", folder, "--engine", "preview"]
        with subprocess.Popen([*command, "--port", args.port], stdout=subprocess.PIPE) as server:
            try:
                if not (server.stdout and server.stdout.readline()):
                    sys.exit("The server did not start.")
                url = f"http://127.0.0.1:{args.port}"
                counts = load_test(url, model_dir, args.new, args.seconds)
            finally:
                server.terminate()
    print(json.dumps(counts, ensure_ascii=False))
    sys.exit(set(counts) != {"old", "new"})


if __name__ == "__main__":
    main()
