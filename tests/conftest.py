"""Small exports of every model family, trained once on the bundled sample."""

import json
import logging
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

# Test processes run side by side, and these networks are too small to gain from more threads.
for name in ("TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(name, "1")

import numpy as np  # noqa: E402
import pytest  # noqa: E402

import quick_graphs  # noqa: E402, F401
import tfshorttext  # noqa: E402
from tfshorttext.cli.main import main  # noqa: E402
from tfshorttext.data.sample import load_sample  # noqa: E402
from tiny_encoder import write_encoder  # noqa: E402

SMALL = {"embedding_dim": 48, "units": 16}
TUNED = {"frozen_layers": 1, "encoder_learning_rate": 3e-3, "epochs": 3}
# Name: the model, its task, and settings. An encoder is named by its kind.
FAMILIES = {
    "fast": ("fast", "classification", {"epochs": 25}),
    "answers": ("att-bilstm-cnn", "classification", {**SMALL, "epochs": 4}),
    "albert": (
        "ab-cnn-bigru-att",
        "classification",
        {**TUNED, "encoder": "albert", "units": 8, "encoder_export": "int8_x86"},
    ),
    "bert": (
        "bert-bigru-mha",
        "classification",
        {**TUNED, "encoder": "bert", "epochs": 5, "units": 8, "precision": "mixed_bfloat16"},
    ),
    "cascade": ("accurate", "classification", {"encoder": "bert", "epochs": 12, "cascade": "on"}),
    "lbma": ("lbma", "similarity", {**SMALL, "augment": "2x", "grow_to": 0, "epochs": 2}),
    "fast pairs": ("fast", "similarity", {"grow_to": 0, "epochs": 3}),
    "cross-encoder": (
        "accurate",
        "similarity",
        {**TUNED, "encoder": "bert", "encoder_export": "float32", "epochs": 2, "partner": "fast"},
    ),
    "slots": ("attention-multi-feature", "slots", {**SMALL, "epochs": 8, "intent_model": "fast"}),
    "encoder slots": ("accurate", "slots", {**TUNED, "encoder": "bert", "intent_model": "fast"}),
    "faq": ("fast", "faq", {"epochs": 4}),
    "reranked faq": (
        "accurate",
        "faq",
        {**TUNED, "encoder": "albert", "similarity_model": "fast pairs"},
    ),
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep the tests that share trained models in one process, so that each trains once."""
    for item in items:
        if "trained" in item.fixturenames or item.path.name == "test_runtimes.py":
            item.add_marker(pytest.mark.xdist_group("trained"))


@pytest.fixture(scope="session")
def encoders(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoders")
    text = "".join(row.text for row in load_sample("classification").train.rows)
    return {kind: write_encoder(folder / kind, kind, text) for kind in ("bert", "albert")}


@pytest.fixture(scope="session")
def trained(tmp_path_factory, encoders):
    """`trained(family)` is that family's model. Copy its folder before changing it."""
    folder, models = tmp_path_factory.mktemp("模型 exports"), {}

    def get(family):
        if family not in models:
            model, task, settings = FAMILIES[family]
            settings, splits = dict(settings), load_sample(task)
            for key in settings.keys() & {"encoder", "intent_model", "similarity_model"}:
                name = settings[key]
                settings[key] = str(encoders[name] if key == "encoder" else get(name).path)
            if family == "answers":
                splits = _with_answers(splits)
            models[family] = tfshorttext.train(
                model, *vars(splits).values(), out=folder / family, **settings
            )
        return models[family]

    return get


@pytest.fixture(params=FAMILIES)
def any_model(request, trained):
    return trained(request.param)


@pytest.fixture(scope="session")
def family_exports(trained):
    return {family: trained(family).path for family in FAMILIES}


def _with_answers(splits):
    def answered(part):
        return part.with_rows(replace(row, answer=f"请看 {row.label}") for row in part.rows)

    return replace(splits, train=answered(splits.train), test=answered(splits.test))


@pytest.fixture
def cli(capsys):
    """Run a command in this process. Gives the exit code, each JSON line, and standard error."""

    def run(*arguments):
        code = 0
        try:
            main([*map(str, arguments), "--json"])
        except SystemExit as stop:
            code = stop.code
        output, errors = capsys.readouterr()
        return code, [json.loads(line) for line in output.splitlines()], errors

    yield run
    log = logging.getLogger("tfshorttext")
    log.handlers, log.propagate = [], True
    log.setLevel(logging.NOTSET)


@pytest.fixture
def launch():
    """Start a command in a new process, which is killed if the test leaves it running."""
    started = []

    def start(*arguments, module=("-m", "tfshorttext"), env=None, **options):
        started.append(
            subprocess.Popen(
                [sys.executable, *module, *map(str, arguments)],
                env=os.environ | (env or {}),
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                **options,
            )
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def start_preview():
    """`with start_preview(folder) as url` runs the preview server in a thread."""
    pytest.importorskip("fastapi")
    from tfshorttext.serving.preview.server import listen, preview_server

    @contextmanager
    def start(folder, explain=None):
        with listen("127.0.0.1", 0) as listener, preview_server(folder, explain) as server:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                yield url
            finally:
                server.should_exit = True
                thread.join()

    return start


@pytest.fixture(scope="session")
def intents_file(tmp_path_factory):
    import pandas as pd

    path = tmp_path_factory.mktemp("客服 数据") / "客服问题.csv"
    rows = load_sample("classification").train.rows
    pd.DataFrame({"问题": [r.text for r in rows], "意图": [r.label for r in rows]}).to_csv(
        path, index=False, encoding="gb18030"
    )
    return path


@pytest.fixture(scope="session")
def hub_file():
    def fetch(repository, name):
        from huggingface_hub import hf_hub_download

        try:
            return Path(hf_hub_download(repository, name))
        except Exception as error:
            pytest.skip(f"the model hub did not give {repository}: {type(error).__name__}")

    return fetch


@pytest.fixture(scope="session")
def assert_same_outputs():
    def check(actual, expected):
        assert actual.keys() == expected.keys()
        for name, values in expected.items():
            assert (actual[name].dtype, actual[name].shape) == (values.dtype, values.shape), name
            if values.dtype.kind == "f":
                np.testing.assert_allclose(actual[name], values, atol=1e-4, err_msg=name)
            else:
                np.testing.assert_array_equal(actual[name], values, err_msg=name)

    return check
