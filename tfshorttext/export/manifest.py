"""The record that each version keeps of how it was made."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypedDict

from tfshorttext.data.examples import Examples
from tfshorttext.errors import UserError
from tfshorttext.export.versions import StrPath, find_version

FORMAT = 2
MANIFEST_FILE = Path("assets.extra", "tfshorttext.json")

_LIBRARIES = ("tfshorttext", "tensorflow", "tensorflow-text", "keras", "keras-hub", "numpy")


class DataPart(TypedDict):
    source: str
    rows: int


class Helper(TypedDict):
    """A second model inside an export, such as a slot model's intent classifier."""

    model: str
    settings: dict[str, Any]


class Addition(TypedDict):
    """One `lexicon add`: the version that it changed, and how many words each lexicon gained."""

    from_version: str
    added: dict[str, int]


class Manifest(TypedDict, total=False):
    format: int
    libraries: dict[str, str]
    task: str
    model: str
    recipe: str
    # Only the keys that took effect. Format 1 has every key, whether or not it did.
    settings: dict[str, Any]
    helpers: dict[str, Helper]
    labels: list[str]
    # For each signature, the names of its `inputs` and `outputs`.
    signatures: dict[str, dict[str, list[str]]]
    # These three are by part: train, dev, test or cross-validation.
    data: dict[str, DataPart]
    metrics: dict[str, dict[str, float]]
    intervals: dict[str, dict[str, tuple[float, float]]]
    # The scored part's label with the lowest recall, and that recall.
    weakest: tuple[str, float]
    # One record an epoch: its `stage`, `epoch`, `loss`, `dev_score` and `seconds`.
    history: list[dict[str, Any]]
    additions: list[Addition]


def data_part(examples: Examples) -> DataPart:
    return {"source": Path(examples.source).name, "rows": len(examples)}


def write_manifest(folder: Path, manifest: Manifest) -> Manifest:
    libraries = {name: version(name) for name in _LIBRARIES}
    record: Manifest = {**manifest, "format": FORMAT, "libraries": libraries}
    text = json.dumps(record, ensure_ascii=False, indent=1)
    # A path read in another locale may hold surrogates; JSON can carry them escaped.
    (folder / MANIFEST_FILE).write_text(text, "utf-8", errors="backslashreplace")
    return record


def read_manifest(folder: Path) -> Manifest:
    try:
        manifest = json.loads((folder / MANIFEST_FILE).read_text("utf-8"))
        newer = manifest["format"] > FORMAT
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(folder, f"{MANIFEST_FILE} is missing or unreadable") from error
    if newer:
        raise UserError(
            f"{folder} has a newer format ({manifest['format']}) than this release reads "
            f"({FORMAT}). Upgrade tfshorttext."
        )
    return manifest


def require_task(model: StrPath, task: str, user: str) -> tuple[Path, Manifest]:
    """The version and manifest of a model that `user`, such as an option, needs for `task`."""
    folder = find_version(model)
    manifest = read_manifest(folder)
    if manifest["task"] != task:
        raise UserError(f"{user} needs a model for {task}, but {folder} is for {manifest['task']}.")
    return folder, manifest


def damaged(folder: Path, cause: str) -> UserError:
    return UserError(
        f"{folder} is damaged or is not a tfshorttext model: {cause}. "
        "Copy the folder again, or use an earlier version."
    )
