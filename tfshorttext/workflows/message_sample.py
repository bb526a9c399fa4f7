"""The different messages of a log of any length, with their counts, in bounded memory."""

import logging
import random
from collections.abc import Iterable
from dataclasses import dataclass

from tfshorttext.data.duplicates import fold
from tfshorttext.data.formats.source import counted
from tfshorttext.data.read.inputs import InputChunk

log = logging.getLogger("tfshorttext")

LONGEST_MESSAGE = 1000


@dataclass(slots=True)
class Message:
    """One text, or the two of a pair, as it was first written."""

    texts: tuple[str, ...]
    line: int
    count: int
    # The lowest number that any of its lines drew. The messages with the lowest are kept.
    draw: float


def sample_messages(chunks: Iterable[InputChunk], size: int) -> tuple[list[Message], int]:
    """At most `size` messages in the order of their lines, and how many lines were read.

    Every line has the same chance, so a frequent message is all but sure to be kept. In a log
    that needs sampling, a count misses the lines that came before its message was drawn.
    """
    kept: dict[tuple[str, ...], Message] = {}
    rng, bar, lines, too_long = random.Random(0), 1.0, 0, 0
    for chunk in chunks:
        for line, *texts in zip(chunk.lines, *chunk.columns.values(), strict=True):
            lines += 1
            if max(map(len, texts)) > LONGEST_MESSAGE:
                too_long += 1
                continue
            key, draw = tuple(sorted(map(fold, texts))), rng.random()
            if message := kept.get(key):
                message.count, message.draw = message.count + 1, min(message.draw, draw)
            elif draw < bar and all(key):
                kept[key] = Message(tuple(texts), line, 1, draw)
        if len(kept) > size:
            bar = sorted(message.draw for message in kept.values())[size]
            kept = {key: message for key, message in kept.items() if message.draw < bar}
    if too_long:
        log.warning(f"Skipped {counted(too_long, 'row')} of over {LONGEST_MESSAGE:,} characters.")
    if bar < 1:
        log.info(f"Choosing from a sample of {size:,} different messages, frequent ones first.")
    return list(kept.values()), lines
