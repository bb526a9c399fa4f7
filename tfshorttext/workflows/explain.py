"""Why a model gave an answer: found by leaving each word out, so any export can be asked."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from tfshorttext.data.options import DEFAULT_OPTIONS, ReadOptions
from tfshorttext.export.versions import StrPath
from tfshorttext.reports.results import Predictions
from tfshorttext.serving.rows import Row, run_rows, to_rows
from tfshorttext.tasks.inspection.words import word_spans
from tfshorttext.workflows.known_rows import KnownRows, whole_text
from tfshorttext.workflows.trained_model import Model, load

# Each word costs one prediction, so only this many characters and different words are tried.
_LONGEST, _MOST_WORDS = 1000, 128
_ROWS_AT_ONCE = 128
_NEAREST, _NAMED = 3, 3
# float32 cannot tell a probability from 1 more closely.
_CERTAINTY = 1e-7


class _Word(NamedTuple):
    """Every place of one word in one input. They are left out together."""

    input: str
    text: str
    spans: list[tuple[int, int]]


def explain(
    model: StrPath | Model, texts: Any, text_b: Any = None, *, examples: Any = None, **extra: Any
) -> Predictions:
    """As `Model.predict`, and each answer has an `explanation`: `words`, `nearest` and `reason`.

    The nearest rows come from `examples`, a labelled file or DataFrame, or else from those that
    the export was asked to keep.
    """
    model = model if isinstance(model, Model) else load(model)
    return Explainer(model, examples)(model.predict(texts, text_b, **extra))


class Explainer:
    def __init__(
        self, model: Model, examples: Any = None, options: ReadOptions = DEFAULT_OPTIONS
    ) -> None:
        self.model, self.inspector = model, model.handler.inspector_for("--explain")
        self.known = KnownRows(model.handler, model.path, examples, options)

    def __call__(self, answers: Predictions) -> Predictions:
        columns = answers.inputs
        rows = [
            {name: text[:_LONGEST] for name, text in zip(columns, texts, strict=True)}
            for texts in zip(*columns.values(), strict=True)
        ]
        batches = (slice(at, at + _ROWS_AT_ONCE) for at in range(0, len(rows), _ROWS_AT_ONCE))
        found = (one for batch in batches for one in self._explain(rows[batch], answers[batch]))
        explained = (a | {"explanation": one} for a, one in zip(answers, found, strict=True))
        return Predictions(explained, columns)

    def predict(self, rows: list[dict[str, str]]) -> Predictions:
        columns = {name: [row[name] for row in rows] for name in rows[0]}
        texts = [columns.pop(name) for name in self.model.inputs]
        return self.model.predict(*texts, **columns)

    def _explain(self, rows: list[dict[str, str]], answers: list[Row]) -> Iterator[Row]:
        inputs, inspector = self.model.inputs, self.inspector
        words = [[word for name in inputs for word in _words(name, row[name])] for row in rows]
        asked = [
            variant
            for row, own in zip(rows, words, strict=True)
            for variant in (row, *(_without(row, word) for word in own))
        ]
        others = iter(self.predict(asked))
        nearest = self.known.nearest([whole_text(*map(row.get, inputs)) for row in rows], _NEAREST)
        for answer, own, near in zip(answers, words, nearest, strict=True):
            whole = _log_odds(inspector.support(answer, next(others)))
            tried = [(word, next(others)) for word in own]
            weighed = [
                {"word": word.text, "weight": whole - _log_odds(score), "score_without": score}
                | {"input": word.input, "spans": [list(span) for span in word.spans]}
                for word, other in tried
                for score in [inspector.support(answer, other)]
            ]
            yield {
                "words": sorted(weighed, key=lambda word: -word["weight"]),
                "nearest": near or inspector.neighbours(answer)[:_NEAREST],
                "reason": self._reason(answer, tried) if inspector.is_flagged(answer) else None,
            }

    def _reason(self, answer: Row, tried: list[tuple[_Word, Row]]) -> str:
        if not tried:
            return "The message has no words."
        unknown = self._unknown([word.text for word, _ in tried])
        if len(unknown) == len(tried):
            return "The model knows none of its words."
        sentences = []
        if unknown:
            sentences.append(f"The model has never seen {_either(unknown)}.")
        accepted = [(word, row) for word, row in tried if not self.inspector.is_flagged(row)]
        if blocking := [w.text for w, row in accepted if self.inspector.support(answer, row) > 0.5]:
            sentences.append(f"Without {_either(blocking)}, it would be accepted.")
        return " ".join([self.inspector.why_flagged(answer), *sentences])

    def _unknown(self, words: list[str]) -> list[str]:
        """The words of which the model can read no part, where its export tells."""
        features = self.model.runner.signatures.get("features")
        if not features or "known" not in features.outputs or features.inputs != ("text",):
            return []
        rows = run_rows(
            self.model.runner, {"text": words}, "features", lambda o: to_rows({"known": o["known"]})
        )
        return [word for word, row in zip(words, rows, strict=True) if not row["known"]]


def in_cells(explanation: Row) -> dict[str, str]:
    """An explanation as three texts, for a table."""
    deciding = [word for word in explanation["words"][:_NAMED] if word["weight"] >= 0.05]
    nearest = (
        f"{' / '.join(filter(None, (row['text'], row.get('text_b'))))[:200]} "
        f"[{_target(row)[:40]}]".removesuffix(" []")
        for row in explanation["nearest"]
    )
    return {
        "deciding_words": ", ".join(f"{w['word']} ({w['weight']:.1f})" for w in deciding),
        "nearest_rows": "\n".join(nearest),
        "reason": explanation["reason"] or "",
    }


def _target(row: Row) -> str:
    return row.get("label") or row.get("answer") or ", ".join(row.get("labels", ()))


def _words(name: str, text: str) -> list[_Word]:
    words: dict[str, _Word] = {}
    for start, end in word_spans(text):
        word = text[start:end]
        words.setdefault(word.casefold(), _Word(name, word, [])).spans.append((start, end))
    return list(words.values())[:_MOST_WORDS]


def _without(row: dict[str, str], word: _Word) -> dict[str, str]:
    text = row[word.input]
    for start, end in reversed(word.spans):
        # Two English words must not become one.
        edges = text[start - 1 : start] + text[end : end + 1]
        text = text[:start] + " " * (edges.isascii() and edges.isalnum()) + text[end:]
    return row | {word.input: text.strip()}


def _log_odds(chance: float) -> float:
    return math.log(max(chance, _CERTAINTY) / max(1 - chance, _CERTAINTY))


def _either(words: list[str]) -> str:
    return " or ".join(f"“{word[:40]}”" for word in words[:_NAMED])
