"""Rasa NLU training data in Markdown, as Rasa 1 wrote it."""

import re

from tfshorttext.data import limits
from tfshorttext.data.formats.rasa import Section, from_sections
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Table

HEADING = re.compile(r"\s*##\s*(intent|lookup|synonym|regex)\s*:\s*(\S.*)")


def read(source: Source) -> Table:
    text = source.text(limits.YAML_BYTES, "Save it as JSON Lines.")
    sections: list[Section] = []
    examples: list[tuple[int, str]] | None = None
    for number, line in enumerate(map(str.strip, _without_comments(text).split("\n")), 1):
        if heading := HEADING.match(line):
            examples = []
            sections.append(Section(heading[1], heading[2], number, examples))
        elif line.startswith("#"):
            examples = None
        elif examples is not None and line.startswith(("-", "*", "+")):
            examples.append((number, line[1:].strip()))
        elif line:
            source.skip("not a list item under a heading such as `## intent:NAME`", number)
    return from_sections(source, "Rasa Markdown", sections)


def _without_comments(text: str) -> str:
    """Their line breaks stay, so that lines keep their numbers."""
    return re.sub(r"<!--.*?(-->|\Z)", lambda m: "\n" * m[0].count("\n"), text, flags=re.DOTALL)
