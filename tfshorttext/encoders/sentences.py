"""How a Sentence Transformers checkpoint turns token vectors into one vector for a text."""

import json
import re
from pathlib import Path
from typing import Any

import keras
from keras import KerasTensor, layers

from tfshorttext.encoders.marks import mark_pretrained
from tfshorttext.encoders.tensors import Tensors
from tfshorttext.errors import UserError

MODULES_FILE, PROMPTS_FILE = "modules.json", "config_sentence_transformers.json"

# By the names in new files, and by the flags in old ones. Once a vector has unit length, dividing
# its sum by the root of the length is the same as a mean.
_POOLINGS = {
    **dict.fromkeys(("cls", "cls_token"), "first"),
    **dict.fromkeys(("mean", "mean_tokens", "mean_sqrt_len_tokens"), "mean"),
    **dict.fromkeys(("max", "max_tokens"), "max"),
}
_ACTIVATIONS = {"Identity": None, "Tanh": "tanh", "ReLU": "relu"}
# E5 was trained with a prompt on every text, but only its model card says so.
_E5 = re.compile(r"(^|/)(multilingual-)?e5-(small|base|large)(-v2|-unsupervised)?/?$")


def module_folders(folder: Path) -> list[tuple[str, str]]:
    """The kind and the subfolder of each step after the encoder, such as Pooling."""
    listed = _read(folder / MODULES_FILE) or [{"type": "Pooling", "path": "1_Pooling"}]
    steps = [(module["type"].rpartition(".")[2], module["path"]) for module in listed]
    return [(kind, path) for kind, path in steps if kind not in ("Transformer", "Normalize")]


def query_prompt(folder: Path, name: str) -> str:
    config = _read(folder / PROMPTS_FILE)
    prompts = config.get("prompts") or {}
    stated = prompts.get("query") or prompts.get(config.get("default_prompt_name"))
    return stated or ("query: " if _E5.search(name) else "")


def sentence_pooling(folder: Path) -> str:
    """`first`, `mean` or `max`. A checkpoint that does not say is averaged."""
    path = dict(module_folders(folder)).get("Pooling", "1_Pooling")
    config = _read(folder / path / "config.json")
    flags = [key for key, chosen in config.items() if key.startswith("pooling_mode_") and chosen]
    stated = config.get("pooling_mode") or [flag.removeprefix("pooling_mode_") for flag in flags]
    mode = stated if isinstance(stated, str) else " and ".join(stated) or "mean"
    if mode not in _POOLINGS:
        raise UserError(f"it pools by {mode}, not by the first token, the mean or the maximum")
    if mode not in ("cls", "cls_token") and not config.get("include_prompt", True):
        raise UserError("its pooling leaves out the prompt (include_prompt is false)")
    return _POOLINGS[mode]


def project(folder: Path, vector: KerasTensor, trainable: bool) -> KerasTensor:
    """Apply the dense layers that follow the pooling, as in LaBSE."""
    for kind, path in module_folders(folder):
        if kind == "Dense":
            vector = _dense(folder / path, vector, trainable)
        elif kind != "Pooling":
            raise UserError(f"its {MODULES_FILE} has a step of the unknown kind {kind}")
    return vector


def _dense(folder: Path, vector: KerasTensor, trainable: bool) -> keras.KerasTensor:
    config, tensors = _read(folder / "config.json"), Tensors.in_folder(folder)
    activation = config["activation_function"].rpartition(".")[2]
    if activation not in _ACTIVATIONS:
        raise UserError(f"its {folder.name} has the unknown activation {activation}")
    layer = layers.Dense(
        config["out_features"], _ACTIVATIONS[activation], config["bias"], trainable=trainable
    )
    mark_pretrained(layer)
    vector = layer(vector)
    layer.set_weights(tensors.layer("linear") if config["bias"] else [tensors["linear.weight"].T])
    return vector


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}
