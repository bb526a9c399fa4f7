"""Download the files of a checkpoint that are needed, once."""

import json
import logging
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import huggingface_hub as hub
from huggingface_hub import constants, errors

from tfshorttext.encoders.sentences import MODULES_FILE, PROMPTS_FILE, module_folders
from tfshorttext.encoders.tensors import INDEX, WEIGHT_FILES, shard_names
from tfshorttext.errors import UserError
from tfshorttext.text.subwords.files import MERGES_FILE, OPTIONS_FILE, VOCABULARY_FILES

log = logging.getLogger("tfshorttext")

CONFIG_FILE = "config.json"

_SECONDS_TO_ANSWER = 15


def hub_folder(name: str) -> Path:
    """The checkpoint's folder in the hub's cache. Once that is whole, the hub is not asked."""
    try:
        config = hub.try_to_load_from_cache(name, CONFIG_FILE)
    except errors.HFValidationError:
        raise UserError("there is no such folder") from None
    cached = Path(config).parent if isinstance(config, str) else None
    if cached and _is_whole(cached):
        return cached
    try:
        return _download(name)
    except UserError:
        raise
    except Exception as error:  # The hub's client lets its HTTP library's exceptions through.
        if cached and any((cached / file).exists() for file in WEIGHT_FILES):
            log.warning(f"Using the cached files of {name} unchecked, since {_cause(error)}.")
            return cached
        raise UserError(_cause(error)) from error


def _download(name: str) -> Path:
    listing = hub.model_info(name, timeout=_SECONDS_TO_ANSWER).siblings or []
    present = {file.rfilename for file in listing}
    if CONFIG_FILE not in present:
        raise UserError(f"it has no {CONFIG_FILE}")
    folder, files = Path(hub.hf_hub_download(name, CONFIG_FILE)).parent, []
    for file in _needed(folder, present):
        hub.hf_hub_download(name, file)
        files.append(file)
    with suppress(OSError):
        _record(folder).parent.mkdir(parents=True, exist_ok=True)
        _record(folder).write_text(json.dumps(files))
    return folder


def _needed(folder: Path, present: Collection[str]) -> Iterator[str]:
    """Each file must be in `folder` before the next is asked for, since some name others."""

    def first(*names: str) -> list[str]:
        return [name for name in names if name in present][:1]

    for name in (MODULES_FILE, PROMPTS_FILE, OPTIONS_FILE, MERGES_FILE):
        yield from first(name)
    yield from first(*VOCABULARY_FILES)
    for _, part in module_folders(folder):
        yield from first(str(PurePosixPath(part, CONFIG_FILE)))
        yield from first(*(str(PurePosixPath(part, name)) for name in WEIGHT_FILES))
    for name in first(*WEIGHT_FILES):
        yield name
        yield from shard_names(folder / name) if name.endswith(INDEX) else ()


def _record(folder: Path) -> Path:
    """Lists what was downloaded. The cache alone cannot tell a missing file from an unasked one."""
    return Path(constants.HF_ASSETS_CACHE, "tfshorttext", f"{folder.name}.json")


def _is_whole(folder: Path) -> bool:
    with suppress(OSError, ValueError):
        return all((folder / file).exists() for file in json.loads(_record(folder).read_bytes()))
    return False


def _cause(error: BaseException) -> str:
    if isinstance(error, errors.LocalEntryNotFoundError) and error.__cause__:
        return _cause(error.__cause__)
    if isinstance(error, errors.OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set, so nothing can be downloaded"
    if isinstance(error, errors.HfHubHTTPError):
        status = error.response.status_code
        if status in (401, 403, 404):
            return (
                f"it is no folder here, and {constants.ENDPOINT} has no public model of that name "
                f"(HTTP {status}). A private one needs `hf auth login`"
            )
        reason = f"HTTP {status}"
    elif isinstance(error, OSError) and error.filename:
        return f"{error.filename} cannot be written: {error.strerror}"
    else:
        reason = (str(error).strip() or type(error).__name__).splitlines()[0]
    return (
        f"{constants.ENDPOINT} could not be reached ({reason}). Check the network, or set "
        "HF_ENDPOINT to a mirror of the hub"
    )
