"""The Markdown page that travels with every export."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tfshorttext.export.endpoints import curl_command, model_url
from tfshorttext.export.manifest import Manifest, write_manifest
from tfshorttext.export.markdown import table
from tfshorttext.export.runner import DEFAULT_SIGNATURE, Columns

_MARKUP = re.compile(r"[\\`*\[\]<>|&~#$]|(?<![^\W_])_|_(?![^\W_])")
# Warm-up requests and the model card ship with the model, so they hold no customer's message.
PUBLIC_TEXTS = ("怎么修改还款日期", "How do I change my repayment date?")


def write_records(folder: Path, name: str, manifest: Manifest) -> None:
    """Write the manifest, and the model card that is made from it."""
    manifest = write_manifest(folder, manifest)
    example = dict.fromkeys(manifest["signatures"][DEFAULT_SIGNATURE]["inputs"], PUBLIC_TEXTS)
    # In an ASCII locale, a Chinese folder's name arrives as escaped bytes.
    card = model_card(
        manifest, name.encode(errors="surrogateescape").decode(errors="replace"), example
    )
    (folder / "assets.extra" / "model_card.md").write_text(card, "utf-8", errors="replace")


def model_card(manifest: Mapping[str, Any], name: str, example: Columns) -> str:
    """Describe a model. The first row of `example` becomes the request to paste."""
    summary = [(key, manifest[key]) for key in ("task", "model", "recipe") if manifest.get(key)]
    data = manifest.get("data", {})
    signatures = manifest.get("signatures", {})
    sections = {
        "Request": _request(name, example),
        "Signatures": _table(
            ["signature", "inputs (string, one a row)", "outputs"],
            [(key, s["inputs"], s["outputs"]) for key, s in signatures.items()],
        ),
        "Data": _table(
            ["split", "source", "rows"],
            [(split, part["source"], part["rows"]) for split, part in data.items() if part],
        ),
        "Metrics": _metrics(manifest.get("metrics", {})),
        "Labels": _text(manifest.get("labels") or ""),
        "Settings": _table(["setting", "value"], manifest.get("settings", {}).items()),
        "Libraries": _table(["library", "version"], manifest.get("libraries", {}).items()),
    }
    parts = [f"# {_text(name)}", "\n".join(f"- {key}: {_text(value)}" for key, value in summary)]
    parts += [f"## {title}\n\n{body}" for title, body in sections.items() if body]
    return "\n\n".join(parts) + "\n"


def _request(name: str, example: Columns) -> str:
    first = {key: texts[0] for key, texts in example.items()}
    row = {key: text.decode() if isinstance(text, bytes) else text for key, text in first.items()}
    command = curl_command(model_url(name), {"instances": [row]})
    return f"Run `tfshorttext serve` on this model's folder, then:\n\n```sh\n{command}\n```"


def _metrics(splits: Mapping[str, Mapping[str, Any]]) -> str:
    scored = {split: metrics for split, metrics in splits.items() if metrics}
    names = dict.fromkeys(name for metrics in scored.values() for name in metrics)
    rows = [(name, *(_score(metrics.get(name)) for metrics in scored.values())) for name in names]
    return _table(["metric", *scored], rows)


def _score(value: Any) -> Any:
    return f"{value:.4f}" if isinstance(value, float) else value


def _table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    return table(header, ([_text(cell) for cell in row] for row in rows))


def _text(value: Any) -> str:
    """A value on one line, with whatever Markdown would act on escaped."""
    if isinstance(value, list | tuple):
        return ", ".join(map(_text, value))
    return "" if value is None else _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))
