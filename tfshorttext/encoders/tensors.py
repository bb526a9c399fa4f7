"""A checkpoint's tensors, each read from its file when it is asked for."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import ml_dtypes  # noqa: F401  (It gives NumPy the bfloat16 that some files hold.)
import numpy as np
from safetensors import SafetensorError, safe_open

from tfshorttext.encoders.torch_files import read_torch_file
from tfshorttext.errors import UserError

INDEX = ".index.json"
WEIGHT_FILES = tuple(
    name + suffix for name in ("model.safetensors", "pytorch_model.bin") for suffix in ("", INDEX)
)

Readers = Mapping[str, Callable[[], np.ndarray]]

_FIRST_TENSOR = "embeddings.word_embeddings.weight"


class Tensors:
    """Names are as Transformers gives them to a bare encoder: without `bert.`, and no `gamma`."""

    def __init__(self, readers: Readers) -> None:
        firsts = (name for name in readers if name.endswith(_FIRST_TENSOR))
        prefix = min(firsts, key=len, default="").removesuffix(_FIRST_TENSOR)
        self.readers = {_modern(name.removeprefix(prefix)): read for name, read in readers.items()}

    @classmethod
    def in_folder(cls, folder: Path) -> "Tensors":
        path = next((folder / name for name in WEIGHT_FILES if (folder / name).exists()), None)
        if path is None:
            raise UserError("it has no model.safetensors or pytorch_model.bin")
        files = shard_names(path) if path.name.endswith(INDEX) else [path.name]
        return cls({k: read for name in files for k, read in _open(folder / name).items()})

    def __getitem__(self, name: str) -> np.ndarray:
        """A float32 array that the caller may change."""
        if name not in self.readers:
            raise UserError(f"its weights have no {name}, so they do not match its config.json")
        return np.asarray(self.readers[name](), np.float32)

    def layer(self, name: str) -> list[np.ndarray]:
        """A dense or normalising layer's weights. PyTorch stores a matrix the other way round."""
        return [self[f"{name}.weight"].T, self[f"{name}.bias"]]


def shard_names(index: Path) -> list[str]:
    return sorted(
        {Path(name).name for name in json.loads(index.read_bytes())["weight_map"].values()}
    )


def _open(path: Path) -> Readers:
    try:
        if path.suffix != ".safetensors":
            return read_torch_file(path)
        file = safe_open(path, "np")
        return {name: partial(file.get_tensor, name) for name in file.keys()}  # noqa: SIM118
    except (SafetensorError, ValueError) as error:
        raise UserError(
            f"{path.name} is damaged or incomplete ({error}). A clone made without Git LFS has "
            "only a pointer in its place"
        ) from error


def _modern(name: str) -> str:
    return name.replace("LayerNorm.gamma", "LayerNorm.weight").replace(
        "LayerNorm.beta", "LayerNorm.bias"
    )
