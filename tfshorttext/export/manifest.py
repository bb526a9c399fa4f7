"""The record that each version keeps of how it was made."""

import json
import logging
from importlib.metadata import distributions
from pathlib import Path
from typing import Any, TypedDict

from tfshorttext.data.examples import Examples
from tfshorttext.errors import UserError
from tfshorttext.export.versions import StrPath, find_version, list_versions

FORMAT = 2
MANIFEST_FILE = Path("assets.extra", "tfshorttext.json")

_LIBRARIES = ("tfshorttext", "tensorflow", "tensorflow-cpu", "tensorflow-text", "keras", "numpy")
_NAMED_FILES = 10


class DataPart(TypedDict):
    source: str
    rows: int


class Helper(TypedDict):
    """A second model inside an export, such as a slot model's intent classifier."""

    model: str
    settings: dict[str, Any]


class Addition(TypedDict):
    """Words that were added after training: how many each lexicon gained, and from which version.

    For `lexicon add` that is the version it changed. For words carried forward it is their source.
    """

    from_version: str
    added: dict[str, int]


class Verdict(TypedDict):
    """What `--only-if-better` found: the live version's score and this one's."""

    against: str
    metric: str
    old: float
    new: float
    passed: bool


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
    # The lowest score that is a match.
    threshold: float
    # For each signature, the names of its `inputs` and `outputs`.
    signatures: dict[str, dict[str, list[str]]]
    # These three are by part: train, dev, test, cross-validation or held-out.
    data: dict[str, DataPart]
    metrics: dict[str, dict[str, float]]
    intervals: dict[str, dict[str, tuple[float, float]]]
    # The scored part's label with the lowest recall, and that recall.
    weakest: tuple[str, float]
    # One record an epoch: its `stage`, `epoch`, `loss`, `dev_score` and `seconds`.
    history: list[dict[str, Any]]
    additions: list[Addition]
    verdict: Verdict


def data_part(examples: Examples) -> DataPart:
    """The files' names without their folders, which would travel with the model."""
    files = dict.fromkeys(row.file for row in examples.rows if row.file) or [examples.source]
    names = [Path(file).name for file in files]
    more = f" and {len(names) - _NAMED_FILES:,} more" if len(names) > _NAMED_FILES else ""
    return {"source": ", ".join(names[:_NAMED_FILES]) + more, "rows": len(examples)}


def write_manifest(folder: Path, manifest: Manifest) -> Manifest:
    """A revision's manifest already names the format and libraries of its graph, and keeps them."""
    libraries = {name: own.version for name in _LIBRARIES for own in distributions(name=name)}
    record: Manifest = {"format": FORMAT, "libraries": libraries, **manifest}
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


def live_version(folder: Path) -> Path | None:
    """The newest version that is one of ours, which a new version must follow on from."""
    for candidate in reversed(list_versions(folder)):
        try:
            read_manifest(candidate)
        except UserError as error:
            logging.getLogger("tfshorttext").warning(f"Passing over a version. {error}")
        else:
            return candidate
    return None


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
