"""Finding and reading a checkpoint's files, and what is said when that fails."""

import pickle
import shutil
from types import SimpleNamespace

import huggingface_hub
import numpy as np
import pytest
from huggingface_hub import constants

from tfshorttext import UserError
from tfshorttext.encoders.tensors import Tensors
from tfshorttext.models.encoder import Encoder, EncoderSettings
from tfshorttext.models.parts import ids_input
from tiny_families import REFERENCES, write_family


def load(name):
    return Encoder(EncoderSettings(str(name)))(ids_input())


@pytest.mark.parametrize("name", ["archive.bin", "old.bin"])
def test_files_that_pytorch_wrote(tmp_path, name):
    content, counted = (REFERENCES / name).read_bytes(), np.arange(12).reshape(3, 4)
    (tmp_path / "pytorch_model.bin").write_bytes(content)
    tensors = Tensors.in_folder(tmp_path)
    np.testing.assert_array_equal(tensors["view"], counted[1:].T)
    for key in ("whole", "half", "bfloat16"):
        np.testing.assert_array_equal(tensors[key], counted)

    (tmp_path / "cut").mkdir()
    (tmp_path / "cut/pytorch_model.bin").write_bytes(content[:-30])
    with pytest.raises(UserError, match="damaged or incomplete"):
        Tensors.in_folder(tmp_path / "cut")


def test_pickled_code_is_not_run(tmp_path):
    class Copy:
        def __reduce__(self):
            return shutil.copy, (str(tmp_path / "vocab.txt"), str(tmp_path / "copied"))

    (write_family(tmp_path, "bert") / "model.safetensors").unlink()
    (tmp_path / "pytorch_model.bin").write_bytes(pickle.dumps(Copy()))
    with pytest.raises(UserError, match=r"asks to run shutil\.copy"):
        load(tmp_path)
    assert not (tmp_path / "copied").exists()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hidden_act": "mish"}, "activation is mish"),
        ({"position_embedding_type": "relative_key"}, "position_embedding_type is relative_key"),
        ({"is_decoder": True}, "decoder"),
        ({"model_type": "t5"}, "model_type is t5"),
        ({"num_hidden_layers": 3}, r"no encoder\.layer\.2"),
    ],
)
def test_a_configuration_that_cannot_be_honoured_is_refused(tmp_path, changes, cause):
    with pytest.raises(UserError, match=cause):
        load(write_family(tmp_path, "bert", **changes))


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("model.safetensors", None, r"(?s)no model\.safetensors.*`fast`"),
        ("model.safetensors", "oid sha256:0\nsize 1\n", "Git LFS"),
        ("config.json", "{}", "configuration has no 'num_attention_heads'"),
        ("config.json", "{", "damaged"),
        ("vocab.txt", None, "no vocabulary"),
        ("vocab.txt", "[PAD]\n[UNK]\n[CLS]", r"no \[SEP\]"),
        ("vocab.txt", "[PAD]\n[UNK]\n[CLS]\n[SEP]" + "\na" * 9, "13 pieces for 12 vectors"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, file, content, cause):
    (write_family(tmp_path, "bert") / file).unlink()
    if content:
        (tmp_path / file).write_text(content)
    with pytest.raises(UserError, match=cause):
        load(tmp_path)


def test_a_mistyped_folder_is_not_looked_for_on_the_hub(tmp_path):
    with pytest.raises(UserError, match="no such folder"):
        load(tmp_path / "missing")


def test_the_hub_is_needed_only_until_the_cache_is_whole(tmp_path, monkeypatch, caplog):
    remote = write_family(tmp_path / "remote", "bert")
    (remote / "pytorch_model.bin").touch()
    repository = tmp_path / "cache/models--owner--name"
    snapshot = repository / "snapshots/abc"

    def unreachable(*_, **__):
        raise ConnectionError("Name or service not known")

    def listing(*_, **__):
        return SimpleNamespace(
            siblings=[SimpleNamespace(rfilename=f.name) for f in remote.iterdir()]
        )

    def download(_, file):
        for folder in (snapshot, repository / "refs"):
            folder.mkdir(parents=True, exist_ok=True)
        (repository / "refs/main").write_text(snapshot.name)
        return shutil.copy(remote / file, snapshot)

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path / "assets"))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "model_info", unreachable)
    with pytest.raises(UserError, match=r"could not be reached \(Name or service.*HF_ENDPOINT"):
        load("owner/name")

    monkeypatch.setattr(huggingface_hub, "model_info", listing)
    load("owner/name")
    assert not (snapshot / "pytorch_model.bin").exists()

    monkeypatch.setattr(huggingface_hub, "model_info", unreachable)
    load("owner/name")
    assert "unchecked" not in caplog.text
    shutil.rmtree(tmp_path / "assets")
    load("owner/name")
    assert "unchecked" in caplog.text
