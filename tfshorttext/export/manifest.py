"""The record that each version keeps of how it was made."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tfshorttext.errors import UserError
from tfshorttext.export.versions import StrPath, find_version

FORMAT = 1
MANIFEST_FILE = Path("assets.extra", "tfshorttext.json")

Manifest = dict[str, Any]

_LIBRARIES = ("tfshorttext", "tensorflow", "tensorflow-text", "keras", "keras-hub", "numpy")


def write_manifest(folder: Path, manifest: Manifest) -> Manifest:
    libraries = {name: version(name) for name in _LIBRARIES}
    record = {**manifest, "format": FORMAT, "libraries": libraries}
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
