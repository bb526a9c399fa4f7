"""Read `pytorch_model.bin` without PyTorch, and without running code that the file names.

The file is a pickle that describes tensors, and the bytes of their storages. Since PyTorch 1.6
these are members of a ZIP archive. Before, the storages followed the pickle.
"""

import pickle
import zipfile
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from tfshorttext.errors import UserError

_STORAGE_TYPES = {
    "BFloat16Storage": "bfloat16",
    "BoolStorage": "bool",
    "ByteStorage": "uint8",
    "DoubleStorage": "<f8",
    "FloatStorage": "<f4",
    "HalfStorage": "<f2",
    "IntStorage": "<i4",
    "LongStorage": "<i8",
}
_OLD_FORMAT_MARK = 0x1950A86A20F9469CFC6C
# In the old format, each storage begins with its length in this many bytes.
_LENGTH_BYTES = 8


class _Storage(NamedTuple):
    dtype: np.dtype
    key: str
    size: int


class _Tensor(NamedTuple):
    storage: _Storage
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]


class _Descriptions(pickle.Unpickler):
    """Builds only dicts and descriptions of tensors. It imports nothing that the file asks for."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, encoding="utf-8")
        self.storages: dict[str, _Storage] = {}

    def find_class(self, module: str, name: str) -> Any:
        match module, name:
            case "collections", "OrderedDict":
                return OrderedDict
            case "torch._utils", "_rebuild_tensor" | "_rebuild_tensor_v2":
                return lambda *fields: _Tensor(*fields[:4])
            case "torch._utils", "_rebuild_parameter":
                return lambda tensor, *_: tensor
            case "torch", _ if name in _STORAGE_TYPES:
                return _STORAGE_TYPES[name]
        raise UserError(
            f"its weights file asks to run {module}.{name}, and only plain tensors are read. "
            "Save the model's weights as model.safetensors"
        )

    def persistent_load(self, identity: Any) -> _Storage:
        _, kind, key, _, count = identity[:5]
        dtype = np.dtype(kind)
        return self.storages.setdefault(key, _Storage(dtype, key, count * dtype.itemsize))


def read_torch_file(path: Path) -> dict[str, Callable[[], np.ndarray]]:
    """For each tensor, a function that reads it. A damaged file raises ValueError."""
    try:
        tensors, content = _archive(path) if zipfile.is_zipfile(path) else _old_format(path)
        return {
            name: partial(_array, tensor, content)
            for name, tensor in tensors.items()
            if isinstance(tensor, _Tensor)
        }
    except UserError:
        raise
    except Exception as error:  # A broken pickle can raise almost any exception.
        raise ValueError("it does not hold PyTorch tensors") from error


def _archive(path: Path) -> tuple[Any, Callable[[_Storage], Any]]:
    archive = zipfile.ZipFile(path)
    top = archive.namelist()[0].partition("/")[0]
    with archive.open(f"{top}/data.pkl") as file:
        tensors = _Descriptions(file).load()
    return tensors, lambda storage: archive.read(f"{top}/data/{storage.key}")


def _old_format(path: Path) -> tuple[Any, Callable[[_Storage], Any]]:
    with path.open("rb") as file:
        mark, _version, _machine = (_Descriptions(file).load() for _ in range(3))
        descriptions = _Descriptions(file)
        tensors, keys = descriptions.load(), _Descriptions(file).load()
        position = file.tell()
    whole, contents = np.memmap(path, mode="r"), {}
    for key in keys:
        start = position + _LENGTH_BYTES
        position = start + descriptions.storages[key].size
        contents[key] = whole[start:position]
    if mark != _OLD_FORMAT_MARK or position > len(whole):
        raise ValueError(path)
    return tensors, lambda storage: contents[storage.key]


def _array(tensor: _Tensor, content: Callable[[_Storage], Any]) -> np.ndarray:
    dtype = tensor.storage.dtype
    offset, *strides = (items * dtype.itemsize for items in (tensor.offset, *tensor.strides))
    # NumPy refuses a view that reaches outside its buffer.
    view = np.ndarray(tensor.shape, dtype, content(tensor.storage), offset, strides)
    return view.astype(np.float32)
