"""A run's settings: flat keys, from a recipe and the user, shared out among frozen dataclasses."""

import difflib
import importlib
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from types import ModuleType
from typing import Any, Literal, get_args, get_origin

from tfshorttext.errors import UserError
from tfshorttext.models.encoder import EncoderSettings
from tfshorttext.models.registry import Entry
from tfshorttext.text.preprocessor import TextSettings
from tfshorttext.training.settings import TrainSettings

_POSITIVE = {"epochs", "batch_size", "learning_rate", "max_length", "units", "filters", "window"}
_POSITIVE |= {"top_k", "embedding_dim", "ngram_dim", "max_vocabulary"}
_FRACTIONS = ("dropout", "smoothing", "false_alarms", "frozen_share")
# Naming a number turns off the setting that would otherwise adapt it.
_TURNS_OFF = {"epochs": "min_steps", "frozen_layers": "frozen_share"}
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def task_module(task: str) -> ModuleType:
    """A task's module has `Settings` and `fit(job) -> Pipeline`."""
    return importlib.import_module(f"tfshorttext.tasks.{task}")


@dataclass(frozen=True)
class Settings:
    model: Any
    task: Any
    text: TextSettings
    encoder: EncoderSettings
    training: TrainSettings

    def flat(self) -> dict[str, Any]:
        return {key: value for group in asdict(self).values() for key, value in group.items()}


def resolve(entry: Entry, recipe: str, overrides: Mapping[str, Any]) -> Settings:
    """The user's `overrides` win over the model's preset, which wins over the recipe."""
    recipes = entry.module.RECIPES
    if recipe not in recipes:
        raise UserError(f"{entry.name} has no recipe {recipe!r}. Choose: {', '.join(recipes)}.")
    values = {**recipes[recipe], **entry.preset, **overrides}
    for exact, adaptive in _TURNS_OFF.items():
        if exact in overrides and adaptive not in overrides:
            values[adaptive] = 0
    groups: list[Any] = [entry.module.Settings, task_module(entry.task).Settings]
    groups += [TextSettings, EncoderSettings, TrainSettings]
    known = [field.name for group in groups for field in fields(group)]
    for key in values.keys() - known:
        close = difflib.get_close_matches(key, known, 1)
        hint = f"Did you mean {close[0]}?" if close else f"It has: {', '.join(sorted(known))}."
        raise UserError(f"{entry.name} has no setting {key!r}. {hint}")
    return Settings(*(_fill(group, values) for group in groups))


def _fill(group: Any, values: Mapping[str, Any]) -> Any:
    given = [field for field in fields(group) if field.name in values]
    return group(**{f.name: _convert(f.name, values[f.name], f.type) for f in given})


def _convert(key: str, value: Any, kind: Any) -> Any:
    """Values from the command line arrive as strings."""
    if get_origin(kind) is Literal:
        if value not in get_args(kind):
            raise _invalid(key, f"one of {', '.join(map(str, get_args(kind)))}", value)
        return value
    if get_origin(kind) is tuple:
        parts = value.split(",") if isinstance(value, str) else value
        return tuple(_convert(key, part, get_args(kind)[0]) for part in parts if part != "")
    if kind is bool:
        if str(value).lower() not in _BOOLEANS:
            raise _invalid(key, "true or false", value)
        return _BOOLEANS[str(value).lower()]
    return _number(key, value, kind) if kind in (int, float) else str(value)


def _number(key: str, value: Any, kind: type[int | float]) -> float:
    try:
        number = kind(str(value))
    except ValueError:
        raise _invalid(key, "a whole number" if kind is int else "a number", value) from None
    if not 0 <= number < math.inf or (key in _POSITIVE and number == 0):
        raise _invalid(key, "above 0" if key in _POSITIVE else "0 or more", value)
    if key.endswith(_FRACTIONS) and number >= 1:
        raise _invalid(key, "below 1", value)
    if key == "seed" and number >= 2**31:
        raise _invalid(key, f"below {2**31}", value)
    return number


def _invalid(key: str, rule: str, value: Any) -> UserError:
    return UserError(f"{key} must be {rule}, not {value!r}.")
