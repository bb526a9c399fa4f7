"""Finding the models that a folder offers to a server."""

from dataclasses import dataclass
from pathlib import Path

from tfshorttext.errors import UserError
from tfshorttext.export.versions import list_versions


@dataclass(frozen=True)
class ServedModel:
    name: str
    folder: Path
    pinned: int | None = None

    def current_version(self) -> Path | None:
        versions = list_versions(self.folder)
        wanted = [path for path in versions if self.pinned in (None, int(path.name))]
        return wanted[-1] if wanted else None


def find_models(folder: Path) -> list[ServedModel]:
    """The models in a folder of models, in one model's folder, or in one version's folder."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. Name the folder that `train --out` wrote.")
    folder = folder.resolve()
    if folder.name.isdecimal() and (folder / "saved_model.pb").is_file():
        return [ServedModel(folder.parent.name, folder.parent, int(folder.name))]
    children = sorted(path for path in folder.glob("[!.]*") if path.is_dir())
    for candidates in ([folder], children):
        if found := [
            ServedModel(path.name, path.resolve()) for path in candidates if _is_model(path)
        ]:
            return found
    raise UserError(f"{folder} holds no model (NAME/1/saved_model.pb). Run `tfshorttext train`.")


def _is_model(folder: Path) -> bool:
    return any((version / "saved_model.pb").is_file() for version in list_versions(folder))
