"""Choose the messages of a log that are most worth labelling, and find candidate intents."""

import logging
from pathlib import Path
from typing import Any, TypedDict

import numpy as np

from tfshorttext.data.duplicates import sentences
from tfshorttext.data.examples import Example
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read.inputs import read_inputs
from tfshorttext.errors import UserError
from tfshorttext.export.versions import StrPath
from tfshorttext.serving.rows import Row
from tfshorttext.tasks.inspection.grouping import find_groups, key_words
from tfshorttext.tasks.inspection.picking import pick
from tfshorttext.tasks.inspection.wording import Wording
from tfshorttext.workflows.known_rows import KnownRows, split_options, whole_text
from tfshorttext.workflows.message_sample import Message, sample_messages
from tfshorttext.workflows.review_tables import table_writer
from tfshorttext.workflows.trained_model import Model, load

log = logging.getLogger("tfshorttext")

MOST_SUGGESTIONS = 5000
_SAMPLED, _MOST_GROUPS, _TYPICAL = 20_000, 30, 3


class Group(TypedDict):
    """A candidate intent. `size` counts lines of the log, and `flagged` those out of scope."""

    name: str
    size: int
    flagged: int
    key_words: list[str]
    examples: list[str]
    messages: list[Row]


class Suggestions(TypedDict):
    lines: int
    # The different messages that were weighed, and those left out as training rows.
    messages: int
    known: int
    suggestions: list[Row]
    groups: list[Group]


def suggest(
    model: StrPath | Model,
    logs: Any,
    count: int = 100,
    output: StrPath | None = None,
    *,
    examples: Any = None,
    groups: StrPath | None = None,
    **reading: Any,
) -> Suggestions:
    """The `count` messages most worth labelling, with the model's guesses, and candidate intents.

    `model` is a folder, one version, a URL or a loaded `Model`. `logs` is a file, a DataFrame, or
    "-" for standard input. `examples` are the labelled rows that need no suggesting, by default
    those kept in the export. `output` is a table to write the suggestions to, and `groups` one for
    the candidate intents' messages. `reading` is as for `ReadOptions`.
    """
    if not 1 <= count <= MOST_SUGGESTIONS:
        raise UserError(f"--count must be from 1 to {MOST_SUGGESTIONS:,}, not {count}.")
    if (
        output
        and groups
        and Path(output).expanduser().resolve() == Path(groups).expanduser().resolve()
    ):
        raise UserError("--output and --groups name the same file. Give each its own.")
    with (
        table_writer(output, logs, examples) as write,
        table_writer(groups, logs, examples) as write_groups,
    ):
        model = model if isinstance(model, Model) else load(model)
        model.handler.inspector_for("suggest")
        for_logs, for_examples = split_options(ReadOptions(**reading))
        known = KnownRows(model.handler, model.path, examples, for_examples)
        sample, lines = sample_messages(read_inputs(logs, model.inputs, for_logs), _SAMPLED)
        if not sample:
            raise UserError("The log has no messages to choose from.")
        if not known.rows:
            log.info("Without --examples FILE, a message may be one that you have labelled before.")
        seen = set(map(sentences, known.rows))
        new = [message for message in sample if sentences(_as_example(message)) not in seen]
        chosen, found = _choose(model, new, known, count) if new else ([], [])
        write(chosen)
        write_groups([row for group in found for row in group["messages"]])
    return Suggestions(
        lines=lines,
        messages=len(new),
        known=len(sample) - len(new),
        suggestions=chosen,
        groups=found,
    )


def _choose(
    model: Model, messages: list[Message], known: KnownRows, count: int
) -> tuple[list[Row], list[Group]]:
    inspector = model.handler.inspector_for("suggest")
    answers = model.predict_rows(list(map(_as_example, messages)))
    texts = [whole_text(*message.texts) for message in messages]
    vectors = Wording(texts).vectors
    counts = np.array([message.count for message in messages])
    doubt = np.array([inspector.doubt(answer) for answer in answers])
    flagged = np.array([inspector.is_flagged(answer) for answer in answers])

    def cells(at: int, answer: Row) -> Row:
        message = messages[at]
        inputs = dict(zip(model.inputs, message.texts, strict=True))
        return {"line": message.line, **inputs, **answer, "count": message.count}

    members = find_groups(vectors, flagged, doubt, counts)[:_MOST_GROUPS]
    groups, names = [], dict[int, str]()
    for number, (own, words) in enumerate(zip(members, key_words(texts, members), strict=True), 1):
        name = "_".join([f"new{number}", *words[:2]])
        names |= dict.fromkeys(own.tolist(), name)
        group = Group(
            name=name,
            size=int(counts[own].sum()),
            flagged=int(counts[own] @ flagged[own]),
            key_words=words,
            examples=[texts[at] for at in own[:_TYPICAL]],
            messages=[cells(at, {"label": name}) for at in own],
        )
        groups.append(group)

    def closeness(rows: np.ndarray) -> np.ndarray:
        nearest = known.nearest([texts[at] for at in rows], 1)
        return np.array([own[0]["similarity"] if own else 0.0 for own in nearest])

    chosen = [
        cells(at, inspector.guess(answers[at])) | {"group_name": names.get(at)}
        for at in pick(vectors, doubt, flagged, counts, closeness, count)
    ]
    return chosen, groups


def _as_example(message: Message) -> Example:
    text, *second = message.texts
    return Example(text, None, second[0] if second else None)
