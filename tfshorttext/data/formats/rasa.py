"""Rasa NLU training data in YAML."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tfshorttext.data import limits
from tfshorttext.data.examples import Entry
from tfshorttext.data.formats.marks import RASA, as_cell, from_marks
from tfshorttext.data.formats.source import Source
from tfshorttext.data.formats.table import Row, Table

_KINDS = ("intent", "lookup", "synonym", "regex")


class Section(NamedTuple):
    """An intent, lookup, synonym or regex, with its examples by line."""

    kind: str
    name: str
    line: int
    examples: Iterable[tuple[int, str]]


def read(source: Source) -> Table:
    sections = []
    for node in _blocks(source):
        block = _mapping(source, node)
        kind = next((key for key in _KINDS if key in block), "")
        name = _scalar(source, block[kind]) if kind else ""
        examples = _examples(source, block["examples"]) if "examples" in block else ()
        sections.append(Section(kind, name, node.start_mark.line + 1, examples))
    return from_sections(source, "Rasa YAML", sections)


def from_sections(source: Source, format: str, sections: list[Section]) -> Table:
    rows: list[Row] = []
    lexicons: dict[str, list[str]] = {}
    entries: list[Entry] = []
    for kind, name, line, examples in sections:
        if kind == "intent":
            rows += [(n, [*_annotated(source, text, n), name]) for n, text in examples]
        elif kind == "lookup":
            lexicons.setdefault(name, []).extend(word for _, word in examples)
        elif kind == "synonym":
            entries += [Entry("", word, name) for _, word in examples if word]
        elif kind == "regex":
            entries += [Entry(name, regex, is_regex=True) for _, regex in examples if regex]
        else:
            source.count("Left out {rows} of `nlu` with no intent, lookup, synonym or regex", line)
    columns = ["text", "entities", "intent"]
    return Table(format, columns, iter(rows), lexicons, fixed=True, entries=tuple(entries))


def _blocks(source: Source) -> list[Any]:
    """Nodes, not values: they know their lines, and an intent called `no` stays a string."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    text = source.text(limits.YAML_BYTES, "Save it as JSON Lines.") + "\n"
    try:
        _require_within_limits(source, yaml.parse(text, loader))
        documents = [
            node for node in yaml.compose_all(text, loader) if isinstance(node, yaml.MappingNode)
        ]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise source.error(
            f"it is not valid YAML ({problem}).", mark.line + 1 if mark else 0
        ) from None
    lists = [value for node in documents for key, value in node.value if key.value == "nlu"]
    if not lists or any(node.value and node.id != "sequence" for node in lists):
        raise source.error("a Rasa file needs a list under `nlu:`, with `intent` and `examples`.")
    keys = [key.value for node in documents for key, _ in node.value if key.id == "scalar"]
    source.note_unused("key", [key for key in keys if key not in ("nlu", "version")])
    return [block for node in lists for block in node.value]


def _require_within_limits(source: Source, events: Iterator[Any]) -> None:
    """Measure the document, aliases expanded, before anything is built from it."""
    import yaml

    size = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            size += 1
            sizes[anchor] = size - start
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            size += sizes[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor, 0)
        if len(opened) > limits.NESTING:
            raise source.error(f"it is nested over the limit of {limits.NESTING} levels.")
        if size > limits.YAML_BYTES:
            limit = limits.YAML_BYTES // limits.MEGABYTE
            raise source.error(f"with its aliases expanded, it is over the limit of {limit} MB.")


def _mapping(source: Source, node: Any) -> dict[str, Any]:
    if node.id != "mapping":
        raise source.error("expected `intent:` with `examples:`.", node.start_mark.line + 1)
    fields = {_scalar(source, key): value for key, value in node.value}
    if len(fields) < len(node.value):
        problem = "a key comes twice. Start each intent with `- `."
        raise source.error(problem, node.start_mark.line + 1)
    return fields


def _scalar(source: Source, node: Any) -> str:
    if node.id != "scalar":
        raise source.error("expected a text. Put it in quotes.", node.start_mark.line + 1)
    return node.value.strip()


def _examples(source: Source, node: Any) -> Iterator[tuple[int, str]]:
    if node.id == "sequence":
        for item in node.value:
            text = _mapping(source, item).get("text", item) if item.id == "mapping" else item
            yield item.start_mark.line + 1, _scalar(source, text)
        return
    first = node.start_mark.line + (2 if node.style == "|" else 1)
    if _scalar(source, node).startswith("- ") and node.style == ">":
        raise source.error("write `examples: |`, which keeps the lines apart.", first)
    for number, line in enumerate(map(str.strip, node.value.split("\n")), first):
        if line.startswith("-"):
            yield number, line[1:].strip()
        elif line:
            source.skip("an example that does not start with `- `", number)


def _annotated(source: Source, example: str, line: int) -> tuple[str, list[dict[str, Any]]]:
    if (marked := from_marks(RASA, example)) is None:
        raise source.error('write an entity as [Paris]{"entity": "city"}.', line)
    details = "".join(match["json"] or "" for match in RASA.finditer(example))
    if '"group"' in details:
        source.count("Left out an entity's group in {rows}", line)
    if any((match["json"] or "").count('"entity"') > 1 for match in RASA.finditer(example)):
        source.count("Used the first of an entity's names in {rows}", line)
    return marked[0], as_cell(*marked)
