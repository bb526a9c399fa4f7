import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

import tfshorttext
from tfshorttext.data.examples import Example, Examples
from tfshorttext.errors import UserError
from tfshorttext.export.session import LocalRunner
from tfshorttext.serving.remote import connect

SLOTS = "槽位 50%"


@pytest.fixture(scope="module")
def local(toy_models):
    return {name: LocalRunner(toy_models / name / "1") for name in ["intent", "pairs", SLOTS]}


@pytest.fixture(scope="module")
def grpc_server(toy_models, local):
    """A stand-in for TF Serving, built on its generated service and messages."""
    service = pytest.importorskip("tensorflow_serving.apis.prediction_service_pb2_grpc")
    from tensorflow_serving.apis import get_model_metadata_pb2, predict_pb2

    class Servicer(service.PredictionServiceServicer):
        def GetModelMetadata(self, request, context):
            spec = request.model_spec
            version = spec.version.value if spec.HasField("version") else 1
            path = toy_models / spec.name / str(version) / "saved_model.pb"
            if not path.exists():
                context.abort(grpc.StatusCode.NOT_FOUND, f"Servable not found: {spec.name}")
            assert request.metadata_field == ["signature_def"]
            signatures = SavedModel.FromString(path.read_bytes()).meta_graphs[0].signature_def
            response = get_model_metadata_pb2.GetModelMetadataResponse()
            packed = get_model_metadata_pb2.SignatureDefMap(signature_def=signatures)
            response.metadata["signature_def"].Pack(packed)
            return response

        def Predict(self, request, context):
            columns = {name: list(tensor.string_val) for name, tensor in request.inputs.items()}
            assert max(map(len, columns.values())) <= 256
            outputs = local[request.model_spec.name].run(columns, request.model_spec.signature_name)
            tensors = {name: tf.make_tensor_proto(values) for name, values in outputs.items()}
            return predict_pb2.PredictResponse(outputs=tensors)

    server = grpc.server(ThreadPoolExecutor(2))
    service.add_PredictionServiceServicer_to_server(Servicer(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    yield f"grpc://127.0.0.1:{port}"
    server.stop(None).wait()


@pytest.fixture(scope="module", params=["rest", "grpc"])
def base(request, preview):
    return (
        f"{preview}/v1/models"
        if request.param == "rest"
        else request.getfixturevalue("grpc_server")
    )


@pytest.mark.parametrize(
    ("name", "signature", "columns"),
    [
        ("intent", "serving_default", {"text": ["查话费", "", "a\x00😀".encode()]}),
        ("intent", "with_answer", {"text": ["问"], "answer": ["答"]}),
        ("intent", "labels", {"text": ["a", "b"]}),
        ("pairs", "serving_default", {"text_b": ["a", "b"], "text_a": ["a", "c"]}),
        (SLOTS, "serving_default", {"text": ["no digits"]}),
        (SLOTS, "serving_default", {"text": ["none"] * 256 + ["1 2 3"] * 256 + ["第4"]}),
    ],
)
def test_answers_are_the_local_ones(base, local, assert_same_outputs, name, signature, columns):
    remote = connect(f"{base}/{name}")
    assert remote.signatures == local[name].signatures
    assert_same_outputs(remote.run(columns, signature), local[name].run(columns, signature))


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(st.text(max_size=20), min_size=1, max_size=4))
def test_any_text_makes_the_round_trip(base, texts):
    labels = connect(f"{base}/intent/versions/1").run({"text": texts})["label"]
    assert [label.decode() for label in labels] == texts


def test_long_texts_are_spread_over_requests_that_the_server_accepts(base):
    texts = ["长" * 10_000] * 100
    assert connect(f"{base}/pairs").run({"text_a": texts, "text_b": texts})["match"].sum() == 100


def test_a_served_model_predicts_and_evaluates(base, tmp_path):
    (row,) = tfshorttext.load(f"{base}/{SLOTS}").predict(["第3个"])
    assert row["slots"] == [
        {"name": "<digit>", "value": "3", "start": 1, "end": 2, "confidence": 1}
        | {"canonical": "3", "role": ""}
    ]
    path = tmp_path / "test.csv"
    path.write_text("text,label\nyes,yes\nno,no\nyes,no\nno,no\n")
    assert tfshorttext.load(f"{base}/intent").evaluate(path)["accuracy"] == 0.75


def test_no_rows_give_no_answers(base):
    assert len(connect(f"{base}/intent").run({"text": []})["label"]) == 0


@pytest.mark.parametrize("path", ["missing", "intent/versions/0"])
def test_the_servers_own_error_is_shown(base, path):
    with pytest.raises(UserError, match="Servable not found"):
        connect(f"{base}/{path}")


def test_an_unknown_signature_names_the_known_ones(base):
    with pytest.raises(UserError, match="with_answer"):
        connect(f"{base}/intent").run({"text": ["a"]}, "other")


@pytest.mark.parametrize(
    ("template", "message"),
    [("http://{}/v1/models/a", "timed out"), ("grpc://{}/a", "DEADLINE_EXCEEDED")],
)
def test_a_silent_server_times_out(template, message):
    if template.startswith("grpc"):
        pytest.importorskip("tensorflow_serving")
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(UserError, match=message):
        connect(template.format(f"127.0.0.1:{silent.getsockname()[1]}"), timeout=0.1)


@pytest.mark.parametrize("path", ["", "/intent", "/v1/models/", "/v1/models/a/versions/new"])
def test_a_wrong_address_shows_the_right_form(preview, path):
    with pytest.raises(UserError, match="/v1/models/NAME"):
        connect(preview + path)


def test_rest_needs_no_tensorflow_and_takes_the_url_that_serve_prints(preview):
    script = f"""
import sys
from tfshorttext.serving.remote import connect
print(connect("{preview}/v1/models/intent:predict").run({{"text": ["hi"]}})["label"])
print("tensorflow" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"[b'hi']", b"False"]


def test_served_models_are_compared(preview):
    rows = Examples("classification", [Example("你好", "你好"), Example("再见", "别的")])
    url = f"{preview}/v1/models/intent"
    result = tfshorttext.compare(url, f"{url}/versions/1", rows)
    assert (result["metrics"]["accuracy"]["new"], result["broken"]) == (0.5, [])
