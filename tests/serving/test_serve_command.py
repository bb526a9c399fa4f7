"""`tfshorttext serve` against stand-in programs that print their arguments."""

import csv
import json
import platform
import socket
import subprocess
import sys

import pytest
import yaml
from google.protobuf import text_format

from tfshorttext.serving.catalog import find_models

BINARY = "tensorflow_model_server"
AWKWARD = '客服 "a,b" $HOME\\'


@pytest.fixture
def models(tmp_path):
    folder = tmp_path / "my, models"
    for version in ["intent/2", "intent/10", f"{AWKWARD}/1", ".hidden/1", "unfinished/.1"]:
        (folder / version).mkdir(parents=True)
        (folder / version / "saved_model.pb").touch()
    return folder


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Leaves on PATH only the programs that a test installs."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def install(name, status=0):
        (folder / name).write_text(f"#!/bin/sh\nprintf '%s\\n' {name} \"$@\"\nexit {status}\n")
        (folder / name).chmod(0o755)

    return install


@pytest.fixture
def serve(programs):
    def run(*arguments, status=0):
        command = [sys.executable, "-m", "tfshorttext", "serve", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert done.returncode == status, done.stderr
        return done

    return run


def launched(done):
    announcement, *command = done.stdout.splitlines()
    return json.loads(announcement), command


def read_config(folder):
    protos = pytest.importorskip("tensorflow_serving.config.model_server_config_pb2")
    text = (folder / "models.config").read_text(encoding="utf-8")
    return text_format.Parse(text, protos.ModelServerConfig()).model_config_list.config


def test_a_folder_of_models_one_model_or_one_version(models):
    def current(folder):
        return {model.name: model.current_version().name for model in find_models(folder)}

    assert current(models) == {"intent": "10", AWKWARD: "1"}
    assert current(models / "intent") == {"intent": "10"}
    assert current(models / "intent/2") == {"intent": "2"}
    (models / "intent").rename(models / "2024")
    assert current(models) == {"2024": "10", AWKWARD: "1"}


def test_models_config_parses_with_the_real_proto(serve, models, monkeypatch):
    monkeypatch.chdir(models)
    serve(".", "--compose")
    assert [(c.name, c.base_path, c.model_platform) for c in read_config(models)] == [
        (name, str(models / name), "tensorflow") for name in ["intent", AWKWARD]
    ]
    serve("intent/2", "--compose")
    assert read_config(models / "intent")[0].model_version_policy.specific.versions == [2]


def test_an_edited_config_is_kept(serve, models):
    (models / "batching.config").write_text("max_batch_size { value: 8 }")
    assert "Keeping your own" in serve(models, "--compose").stderr
    assert (models / "batching.config").read_text() == "max_batch_size { value: 8 }"


def test_the_binary_comes_first_when_every_interface_is_allowed(serve, programs, models):
    programs(BINARY)
    programs("docker")
    announcement, command = launched(serve(models, "--host", "0.0.0.0", "--port", 9001, "--json"))
    assert announcement["models"]["intent"] == "http://127.0.0.1:9001/v1/models/intent"
    assert command == [
        BINARY,
        "--port=8500",
        "--rest_api_port=9001",
        "--rest_api_timeout_in_ms=60000",
        f"--model_config_file={models}/models.config",
        "--enable_batching=true",
        f"--batching_parameters_file={models}/batching.config",
        f"--monitoring_config_file={models}/monitoring.config",
    ]
    # tensorflow-serving-api lacks this file's proto.
    monitoring = 'prometheus_config { enable: true path: "/monitoring/prometheus/metrics" }'
    assert (models / "monitoring.config").read_text().splitlines()[1:] == [monitoring]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the image is built for x86-64")
def test_on_loopback_docker_is_preferred_to_the_binary(serve, programs, models, tmp_path):
    programs(BINARY)
    programs("docker")
    outside = (models / AWKWARD).rename(tmp_path / AWKWARD)
    (models / "linked").symlink_to(outside)
    done = serve(models, "--port", 9001, "--json")
    _, command = launched(done)

    def values(option):
        return [command[index + 1] for index, word in enumerate(command) if word == option]

    assert "--host 0.0.0.0" in done.stderr
    assert command[:2] == ["docker", "run"] and "tensorflow/serving:2.20.0" in command
    assert values("--publish") == ["127.0.0.1:8500:8500", "127.0.0.1:9001:8501"]
    assert list(csv.reader(values("--mount"))) == [
        ["type=bind", f"source={path}", f"target={path}", "readonly"] for path in (models, outside)
    ]


def test_asking_for_the_binary_warns_that_it_is_not_on_loopback(serve, programs, models):
    programs(BINARY)
    done = serve(models, "--engine", "binary", "--json")
    assert launched(done)[1][0] == BINARY
    assert "every network interface" in done.stderr


def test_compose_file(serve, models):
    service = yaml.safe_load(serve(models / AWKWARD, "--compose").stdout)["services"]["serving"]
    path = str(models / AWKWARD).replace("$HOME", "$$HOME")
    assert service["ports"] == ["127.0.0.1:8500:8500", "127.0.0.1:8501:8501"]
    assert service["volumes"] == [
        {"type": "bind", "source": path, "target": path, "read_only": True}
    ]
    assert f"--model_config_file={path}/models.config" in service["command"]


def test_without_an_engine_it_says_so_and_turns_to_the_preview(serve, programs, models):
    pytest.importorskip("fastapi")
    programs("docker", status=1)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        message = serve(models, "--port", taken.getsockname()[1], status=2).stderr
    assert "this is the preview server" in message
    assert "Change --port" in message


@pytest.mark.parametrize(
    ("folder", "options", "message"),
    [
        ("absent", [], "is not a folder"),
        ("unfinished", [], "holds no model"),
        (".", ["--engine", "binary"], "not on PATH"),
        (".", ["--engine", "docker"], "No Docker engine"),
        (".", ["--port", "70000"], "1 to 65535"),
    ],
)
def test_mistakes_get_one_plain_message(serve, models, folder, options, message):
    assert message in serve(models / folder, *options, status=2).stderr
