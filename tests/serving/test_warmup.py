import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st

from tfshorttext.export.endpoints import MAX_REQUEST_ROWS
from tfshorttext.export.warmup import write_warmup

logs = pytest.importorskip("tensorflow_serving.apis.prediction_log_pb2")


def read_back(version_dir):
    """The records as TF Serving's own protos see them."""
    path = version_dir / "assets.extra" / "tf_serving_warmup_requests"
    for record in tf.data.TFRecordDataset(str(path)).as_numpy_iterator():
        log = logs.PredictionLog.FromString(record)
        assert log.WhichOneof("log_type") == "predict_log"
        request = log.predict_log.request
        columns = {
            name: [text.decode() for text in tf.make_ndarray(tensor)]
            for name, tensor in request.inputs.items()
        }
        yield request.model_spec.signature_name, columns


def test_every_signature_gets_one_row_then_a_batch(tmp_path):
    pairs = {"text": ["查话费", "hello"], "answer": ["", "好" * 20_000]}
    write_warmup(tmp_path, {"serving_default": {"text": [b"hi"]}, "with_answer": pairs})
    assert list(read_back(tmp_path)) == [
        ("serving_default", {"text": ["hi"]}),
        ("serving_default", {"text": ["hi"]}),
        ("with_answer", {"text": ["查话费"], "answer": [""]}),
        ("with_answer", pairs),
    ]


def test_no_request_is_larger_than_the_server_accepts(tmp_path):
    write_warmup(tmp_path, {"serving_default": {"text": ["x"] * 1000}})
    assert [len(columns["text"]) for _, columns in read_back(tmp_path)] == [1, MAX_REQUEST_ROWS]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.text(max_size=200), min_size=1, max_size=5))
def test_any_text_survives(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("warmup")
    write_warmup(folder, {"serving_default": {"text": texts}})
    assert list(read_back(folder))[-1] == ("serving_default", {"text": texts})
