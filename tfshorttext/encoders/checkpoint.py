"""Find a checkpoint by its name, and choose its family's adapter."""

import json
from dataclasses import dataclass
from pathlib import Path

from tfshorttext.encoders.families import FAMILIES, Bert
from tfshorttext.encoders.hub import CONFIG_FILE, hub_folder
from tfshorttext.encoders.presets import is_preset_name, read_preset
from tfshorttext.encoders.tensors import Tensors
from tfshorttext.errors import UserError
from tfshorttext.text.subwords.files import VOCABULARY_FILES


@dataclass(frozen=True)
class Checkpoint:
    family: Bert
    vocabulary_file: Path

    @property
    def folder(self) -> Path:
        return self.vocabulary_file.parent


def open_checkpoint(name: str) -> Checkpoint:
    """`name` is a folder, a name on the Hugging Face hub, or a KerasHub preset."""
    name = name.removeprefix("hf://")
    folder = Path(name).expanduser()
    preset = str(folder)
    if not folder.is_dir():
        if is_preset_name(name):
            return Checkpoint(*read_preset(name))
        folder, preset = hub_folder(name), f"hf://{name}"
    if not (folder / CONFIG_FILE).exists():
        raise UserError(f"it has no {CONFIG_FILE}")
    config = json.loads((folder / CONFIG_FILE).read_bytes())
    if "class_name" in config:
        return Checkpoint(*read_preset(preset))
    # BERT's first checkpoints are older than this key.
    kind = config.get("model_type", "bert")
    if kind not in FAMILIES:
        raise UserError(f"its model_type is {kind}, not one of {', '.join(FAMILIES)}")
    vocabularies = [folder / file for file in VOCABULARY_FILES if (folder / file).exists()]
    if not vocabularies:
        raise UserError(f"it has no vocabulary: none of {', '.join(VOCABULARY_FILES)}")
    return Checkpoint(FAMILIES[kind](config, Tensors.in_folder(folder)), vocabularies[0])
