import http.client
import json
import logging
import runpy
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfshorttext.errors import UserError
from tfshorttext.export.runner import Signature
from tfshorttext.serving.catalog import ServedModel
from tfshorttext.serving.deployment import Deployment
from tfshorttext.serving.preview.protocol import parse_request
from tfshorttext.serving.preview.store import ModelStore


def call(url, path, body=None, headers=None):
    connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=30)
    body = json.dumps(body) if isinstance(body, dict | list) else body
    try:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        response = connection.getresponse()
        return response.status, json.load(response)
    finally:
        connection.close()


def predict(url, name, **body):
    status, reply = call(url, f"/v1/models/{name}:predict", body)
    assert status == 200, reply
    return reply


@pytest.mark.parametrize("path", ["intent", "intent/versions/1", "%E6%A7%BD%E4%BD%8D%2050%25"])
def test_status_is_the_one_in_the_specification(preview, path):
    status = {"error_code": "OK", "error_message": ""}
    expected = {"model_version_status": [{"version": "1", "state": "AVAILABLE", "status": status}]}
    assert call(preview, f"/v1/models/{path}") == (200, expected)


def test_metadata_parses_with_the_real_protos(preview):
    protos = pytest.importorskip("tensorflow_serving.apis.get_model_metadata_pb2")
    from google.protobuf.json_format import ParseDict

    _, reply = call(preview, "/v1/models/pairs/metadata")
    assert reply["model_spec"] == {"name": "pairs", "signature_name": "", "version": "1"}
    parsed = ParseDict(reply["metadata"]["signature_def"], protos.SignatureDefMap())
    assert set(parsed.signature_def["serving_default"].inputs) == {"text_a", "text_b"}


@pytest.mark.parametrize("row", ["你好", {"text": "你好"}, {"b64": "5L2g5aW9"}])
def test_row_form(preview, row):
    (prediction,) = predict(preview, "intent", instances=[row])["predictions"]
    assert prediction == {
        "label": "你好",
        "confidence": 0.75,
        "out_of_scope": False,
        "top_labels": ["你好", "v1"],
        "top_scores": [0.75, 0.25],
        "truncated": False,
    }


def test_columnar_form(preview):
    reply = predict(preview, "pairs", inputs={"text_a": ["a", "b"], "text_b": ["a", ""]})
    expected = {"score": [0.9, 0.1], "match": [True, False], "truncated": [False, False]}
    assert reply == {"outputs": expected}


@pytest.mark.parametrize(("asked", "key"), [("instances", "predictions"), ("inputs", "outputs")])
def test_a_lone_output_has_no_name(preview, asked, key):
    reply = predict(preview, "intent", signature_name="labels", **{asked: ["a"]})
    assert reply == {key: [["a", "v1"]]}


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("half:predict", {"inputs": ["a"]}, 404, "Servable not found for request: Latest(half)"),
        ("intent/versions/7", None, 404, "Specific(intent, 7)"),
        ("intent:predict", None, 400, "Malformed request"),
        ("intent:classify", {"inputs": ["a"]}, 400, "Malformed request"),
        ("intent:predict", "{", 400, "JSON Parse error"),
        ("intent:predict", b'{"inputs": ["\xff"]}', 400, "JSON Parse error"),
        pytest.param("intent:predict", "[" * 100_000, 400, "JSON Parse error", id="nested"),
        ("intent:predict", ["a"], 400, "exactly one of"),
        ("intent:predict", {"instances": ["a"], "inputs": ["a"]}, 400, "exactly one of"),
        ("intent:predict", {"instances": []}, 400, "1 to 256 rows"),
        ("intent:predict", {"instances": ["a"] * 257}, 400, "1 to 256 rows"),
        ("intent:predict", {"instances": [["a"]]}, 400, "flat list of strings"),
        ("intent:predict", {"instances": [1]}, 400, "must be a string"),
        ("intent:predict", {"instances": ["\ud800"]}, 400, "valid Unicode"),
        ("intent:predict", {"instances": [{"b64": "!"}]}, 400, "valid base64"),
        ("intent:predict", {"instances": ["a"], "signature_name": "x"}, 400, "with_answer"),
        ("pairs:predict", {"instances": ["a"]}, 400, "text_b"),
        ("pairs:predict", {"inputs": {"text_a": ["a"], "text_b": ["a", "b"]}}, 400, "same number"),
    ],
)
def test_bad_requests_get_the_error_shape(preview, path, body, status, message):
    code, reply = call(preview, f"/v1/models/{path}", body)
    assert (code, list(reply)) == (status, ["error"])
    assert message in reply["error"]


def test_an_oversized_request_is_refused_before_it_is_sent(preview):
    status, _ = call(preview, "/v1/models/intent:predict", "", {"Content-Length": str(10**10)})
    assert status == 413


def test_an_oversized_request_of_unstated_length_is_refused(preview):
    pieces = (b" " * 2**16 for _ in range(65))
    assert call(preview, "/v1/models/intent:predict", pieces)[0] == 413


def test_a_client_that_leaves_half_way_is_no_error(start_preview, one_model, caplog, monkeypatch):
    with start_preview(one_model) as url:
        monkeypatch.setattr(logging.getLogger("uvicorn"), "handlers", [caplog.handler])
        with socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2]))) as client:
            head = "POST /v1/models/intent:predict HTTP/1.1\r\nHost: x\r\nContent-Length: 99"
            client.sendall(f"{head}\r\n\r\n{{".encode())
        assert predict(url, "intent", instances=["a"])["predictions"]
    assert [record.message for record in caplog.records if record.exc_info] == []


@pytest.mark.parametrize(("names", "status"), [(["faq", "槽位 50%"], 0), (["absent", "faq"], 1)])
def test_the_compose_health_check_needs_every_model(preview, tmp_path, names, status):
    deployment = Deployment([ServedModel(name, tmp_path / name) for name in names], tmp_path)
    form, *command = deployment.compose()["services"]["serving"]["healthcheck"]["test"]
    port = preview.rpartition(":")[2]
    command = [word.replace("$$", "$").replace("/8501", f"/{port}") for word in command]
    assert f"/dev/tcp/127.0.0.1/{port}" in command[2]
    assert (form, subprocess.run(command, timeout=30).returncode) == ("CMD", status)


KEYS = st.sampled_from(["text", "b64", "text_b"])
VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(["instances", "inputs"]), VALUES)
def test_any_json_is_refused_or_becomes_a_column_of_bytes(key, value):
    signatures = {"serving_default": Signature(("text",), ("label",))}
    try:
        request = parse_request(json.dumps({key: value}).encode(), signatures)
    except UserError:
        return
    assert {type(text) for text in request.columns["text"]} == {bytes}


def serving(store, name="intent"):
    store.refresh()
    servable = store.models[name]
    return servable.version, servable.runner.run({"text": ["a"]})["top_labels"][0, 1]


def test_a_half_copied_version_waits_and_a_removed_one_rolls_back(toy_models, one_model):
    store = ModelStore(one_model.parent)
    assert serving(store) == (1, b"v1")
    (one_model / "2").mkdir()
    (one_model / "2/saved_model.pb").write_bytes(b"half")
    assert serving(store) == (1, b"v1")
    shutil.copytree(toy_models / ".next", one_model / "2", dirs_exist_ok=True)
    assert serving(store) == (2, b"v2")
    (one_model / "2").rename(one_model / ".2")
    assert serving(store) == (1, b"v1")


def test_models_come_and_go_with_their_folders(one_model):
    store = ModelStore(one_model.parent)
    store.refresh()
    one_model.rename(one_model.with_name("renamed"))
    assert serving(store, "renamed") == (1, b"v1")
    assert list(store.models) == ["renamed"]


def test_32_clients_get_their_own_answers_across_a_version_change(
    start_preview, toy_models, one_model
):
    script = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "preview_load.py"))
    with start_preview(one_model) as url:
        counts = script["load_test"](url, one_model, toy_models / ".next", seconds=2)
    assert set(counts) == {"old", "new"}
