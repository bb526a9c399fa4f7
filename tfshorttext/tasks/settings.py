"""A run's settings: flat keys, from a recipe and the user, shared out among the model's parts."""

import difflib
import math
from collections.abc import Mapping
from dataclasses import Field, dataclass, fields
from typing import Any, Literal, get_args, get_origin

from tfshorttext.encoders.settings import EncoderSettings
from tfshorttext.errors import UserError
from tfshorttext.models.registry import ModelSpec
from tfshorttext.settings import Unused, keys_of
from tfshorttext.tasks.registry import TASKS
from tfshorttext.text.settings import TextSettings
from tfshorttext.training.settings import TrainSettings

# Naming a number turns off the setting that would otherwise adapt it.
_TURNS_OFF = {"epochs": "min_steps", "frozen_layers": "frozen_share"}
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Settings:
    spec: ModelSpec
    recipe: str
    # The dataclasses that the model's file and its task define.
    model: Any
    task: Any
    text: TextSettings
    encoder: EncoderSettings
    training: TrainSettings
    # The keys that the user gave, sorted.
    named: tuple[str, ...] = ()

    @property
    def parts(self) -> tuple[Any, ...]:
        return self.model, self.task, self.text, self.encoder, self.training

    def unused(self) -> Unused:
        unused = TASKS[self.spec.task].unused(self)
        for part in reversed(self.parts):
            unused |= getattr(part, "unused", dict)()
        return unused

    def flat(self) -> dict[str, Any]:
        """Every key that takes effect, with its value."""
        unused = self.unused()
        return {k: v for part in self.parts for k, v in vars(part).items() if k not in unused}

    def meanings(self) -> dict[str, str]:
        return {f.name: f.metadata.get("meaning", "") for part in self.parts for f in fields(part)}


def resolve(spec: ModelSpec, recipe: str, overrides: Mapping[str, Any]) -> Settings:
    """The user's `overrides` win over the model's preset, which wins over the recipe."""
    recipes = spec.module.RECIPES
    if recipe not in recipes:
        raise UserError(f"{spec.name} has no recipe {recipe!r}. Choose: {', '.join(recipes)}.")
    values = {**recipes[recipe], **spec.preset}
    standard = _filled(spec, recipe, values, ())
    known = {key: value for part in standard.parts for key, value in vars(part).items()}
    for key in overrides.keys() - known:
        close = difflib.get_close_matches(key, known, 1)
        listed = ", ".join(sorted(standard.flat()))
        hint = f"Did you mean {close[0]}?" if close else f"It has: {listed}."
        raise UserError(f"{spec.name} has no setting {key!r}. {hint}")
    values |= {adaptive: 0 for exact, adaptive in _TURNS_OFF.items() if exact in overrides}
    settings = _filled(spec, recipe, values | dict(overrides), tuple(sorted(overrides)))
    unused = settings.unused()
    for part in settings.parts:
        # Repeating the recipe's own value asks for nothing, so it is not refused.
        for key in (k for k in keys_of(part) if k in overrides and getattr(part, k) != known[k]):
            if key in unused:
                raise UserError(f"{spec.name} has no use for {key}: {unused[key]}. Leave it out.")
    return settings


def _filled(
    spec: ModelSpec, recipe: str, values: Mapping[str, Any], named: tuple[str, ...]
) -> Settings:
    if values.get("encoder") == "none":
        values = {**values, "encoder": ""}
    kinds: list[Any] = [spec.module.Settings, TASKS[spec.task].settings_class]
    kinds += [TextSettings, EncoderSettings, TrainSettings]
    parts: list[Any] = [
        kind(
            **{
                f.name: _convert(f, values[f.name], f.type)
                for f in fields(kind)
                if f.name in values
            }
        )
        for kind in kinds
    ]
    model, task, text, encoder, training = parts
    return Settings(spec, recipe, model, task, text, encoder, training, named)


def _convert(field: Field, value: Any, kind: Any) -> Any:
    """Values from the command line arrive as strings."""
    if get_origin(kind) is Literal:
        if value not in get_args(kind):
            raise _invalid(field, f"one of {', '.join(map(str, get_args(kind)))}", value)
        return value
    if get_origin(kind) is tuple:
        parts = value.split(",") if isinstance(value, str) else value
        return tuple(_convert(field, part, get_args(kind)[0]) for part in parts if part != "")
    if kind is bool:
        if str(value).lower() not in _BOOLEANS:
            raise _invalid(field, "true or false", value)
        return _BOOLEANS[str(value).lower()]
    if kind in (int, float):
        return _number(field, value, kind, **field.metadata.get("limits", {}))
    return str(value)


def _number(
    field: Field,
    value: Any,
    kind: type[int | float],
    positive: bool = False,
    below: float = math.inf,
) -> float:
    try:
        number = kind(str(value))
    except ValueError:
        raise _invalid(field, "a whole number" if kind is int else "a number", value) from None
    if not 0 <= number < math.inf or (positive and number == 0):
        raise _invalid(field, "above 0" if positive else "0 or more", value)
    if number >= below:
        raise _invalid(field, f"below {below}", value)
    return number


def _invalid(field: Field, rule: str, value: Any) -> UserError:
    return UserError(f"{field.name} must be {rule}, not {value!r}.")
