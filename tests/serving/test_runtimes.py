"""An export of every model family gives the same answers wherever it runs."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import urlopen

import numpy as np
import pytest

from tfshorttext.errors import UserError
from tfshorttext.export.endpoints import model_url
from tfshorttext.export.session import LocalRunner
from tfshorttext.serving.config import METRICS_PATH
from tfshorttext.serving.deployment import BINARY
from tfshorttext.serving.engines import docker_is_running
from tfshorttext.serving.remote import connect

MESSAGES = [
    "帮我订明天去上海的机票",
    "Play ＪＡＺＺ at 7 😀",
    "",
    " ",
    "查詢餘額",
    "很长 long " * 200,
]


def columns_for(signature):
    return {name: MESSAGES[i:] + MESSAGES[:i] for i, name in enumerate(signature.inputs)}


@pytest.fixture(scope="module")
def local(family_exports):
    return {family: LocalRunner(path) for family, path in family_exports.items()}


def exports(request, every_family):
    """Paths and runners. The TensorFlow that made the exports needs only one of each kind."""
    paths, local = map(request.getfixturevalue, ["family_exports", "local"])
    if not every_family:
        kinds = {run.signatures["serving_default"]: name for name, run in reversed(local.items())}
        local = {name: local[name] for name in kinds.values()}
    return {name: paths[name] for name in local}, local


@pytest.fixture(params=["installed", "2.20"])
def interpreter(request):
    if request.param == "installed":
        return sys.executable
    if not (python := os.environ.get("TFSHORTTEXT_TF220_PYTHON")):
        pytest.skip("set TFSHORTTEXT_TF220_PYTHON to a Python with tensorflow(-text) 2.20")
    version = "from importlib.metadata import version; print(version('tensorflow'))"
    assert subprocess.check_output([python, "-c", version]).startswith(b"2.20.")
    return python


def test_loading_an_encoder_imports_no_keras_and_leaves_tensorflow_text_usable(trained):
    code = """
import sys, tfshorttext
for folder in sys.argv[1:]:
    assert tfshorttext.load(folder).predict("明天的天气")
assert "keras" not in sys.modules
import tensorflow_text
assert tensorflow_text.FastWordpieceTokenizer(["[UNK]", "a"]).tokenize(["a"]).to_list() == [[1]]
"""
    folders = [trained(family).path for family in ("bert", "albert")]
    subprocess.run([sys.executable, "-c", code, *folders], check=True)


def test_a_bare_session(interpreter, request, assert_same_outputs):
    paths, local = exports(request, every_family=interpreter != sys.executable)
    inputs = {name: columns_for(run.signatures["serving_default"]) for name, run in local.items()}
    done = subprocess.run(
        [interpreter, Path(__file__).parents[1] / "session_runner.py"],
        input=json.dumps({str(paths[family]): inputs[family] for family in paths}),
        capture_output=True,
        text=True,
    )
    # The script fails too if tfshorttext or jieba was imported.
    assert done.returncode == 0, done.stderr
    answers = json.loads(done.stdout)
    for family, runner in local.items():
        expected, actual = runner.run(inputs[family]), {}
        for name, values in answers[str(paths[family])].items():
            array = np.array(values, expected[name].dtype)
            actual[name] = (
                np.frompyfunc(str.encode, 1, 1)(array) if array.dtype == object else array
            )
        assert_same_outputs(actual, expected)


@pytest.fixture(params=["binary", "docker", "preview"])
def engine(request):
    if request.param == "binary" and not shutil.which(BINARY):
        pytest.skip(f"{BINARY} is not on PATH")
    if request.param == "docker" and not docker_is_running():
        pytest.skip("no Docker engine is running")
    pytest.importorskip("fastapi" if request.param == "preview" else "tensorflow_serving")
    return request.param


def connect_when_ready(url, server):
    deadline = time.monotonic() + 600  # Docker may have to pull the image.
    while True:
        try:
            return connect(url)
        except UserError:
            if server.poll() is not None or time.monotonic() > deadline:
                raise
            time.sleep(0.5)


def test_serve_end_to_end(engine, request, tmp_path, free_port, assert_same_outputs):
    paths, local = exports(request, every_family=engine != "preview")
    for family, path in paths.items():
        shutil.copytree(path, tmp_path / f"模型 {family}" / "1")
    rest_port, grpc_port = free_port(), free_port()
    options = [f"--engine={engine}", f"--port={rest_port}", f"--grpc-port={grpc_port}"]
    server = subprocess.Popen([sys.executable, "-m", "tfshorttext", "serve", tmp_path, *options])
    try:
        for family, runner in local.items():
            urls = [model_url(f"模型 {family}", port=rest_port)]
            if engine != "preview":
                urls.append(f"grpc://127.0.0.1:{grpc_port}/模型 {family}")
            for url in urls:
                remote = connect_when_ready(url, server)
                assert remote.signatures == runner.signatures
                for name, signature in runner.signatures.items():
                    columns = columns_for(signature)
                    assert_same_outputs(remote.run(columns, name), runner.run(columns, name))
    finally:
        server.terminate()
        server.wait()


def test_compose_becomes_healthy_and_gives_metrics(toy_models, tmp_path, free_port, launch):
    if not docker_is_running():
        pytest.skip("no Docker engine is running")
    folder, port = shutil.copytree(toy_models / "intent", tmp_path / "intent"), free_port()
    printed = launch("serve", folder, "--compose", "--port", port, "--grpc-port", free_port())
    (tmp_path / "compose.yaml").write_text(printed.communicate()[0], "utf-8")
    try:
        # --wait fails unless the health check passes.
        subprocess.run(["docker", "compose", "up", "--wait"], cwd=tmp_path, check=True)
        connect(model_url("intent", port=port)).run({"text": ["你好"]})
        with urlopen(f"http://127.0.0.1:{port}{METRICS_PATH}", timeout=30) as reply:
            assert b'model_name="intent"' in reply.read()
    finally:
        subprocess.run(["docker", "compose", "down"], cwd=tmp_path)
