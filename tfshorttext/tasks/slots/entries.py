"""A slot model's words, synonyms and regexes, as the files that its graph reads."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from tfshorttext.data.examples import Entry
from tfshorttext.export.manifest import damaged, read_manifest
from tfshorttext.export.runner import DEFAULT_SIGNATURE
from tfshorttext.text import lexicon, regexes, synonyms
from tfshorttext.text.synonyms import EVERY_SLOT, Synonym
from tfshorttext.text.tokenizer import Tokenizer


class Entries:
    """A word or regex that came after training is listed twice.

    Its second number, its lexicon's plus their count, tells the graph that a user vouches for it.
    """

    def __init__(self, names: list[str], tokenizer: Tokenizer) -> None:
        self.names, self.words = names, lexicon.WordLists(tokenizer)
        self.synonyms, self.regexes = synonyms.SynonymList(), regexes.RegexList()
        # The graph of a format 1 export reads no synonyms or regexes.
        self.only_words = False

    def add(self, entries: Sequence[Entry], vouched: bool = False) -> Counter[str]:
        """Returns how many were new in each lexicon. A synonym is also a word."""
        new: Counter[str] = Counter()
        by_name = defaultdict(list)
        for entry in entries:
            by_name[entry.lexicon].append(entry)
        for name, own in by_name.items():
            number = self.names.index(name)
            numbers = [number, *[len(self.names) + number] * vouched]
            for regex in (entry.text for entry in own if entry.is_regex):
                new[name] += [self.regexes.add(n, regex) for n in numbers][0]
            mapped = [entry for entry in own if entry.canonical]
            plain = [entry.text for entry in own if entry.is_word]
            new[name] += [self.words.add(n, plain) for n in numbers][0]
            for n in numbers:
                self.words.add(n, [entry.text for entry in mapped])
            new[name] += self.map(mapped, vouched)
        return new

    def map(self, entries: Sequence[Entry], vouched: bool = False) -> int:
        """Give words their canonical values, without listing them. Returns how many changed."""
        changed = 0
        for entry, key in zip(entries, self.words.keys([e.text for e in entries]), strict=True):
            number = self.names.index(entry.lexicon) if entry.lexicon else EVERY_SLOT
            if key:
                synonym = Synonym(entry.canonical, entry.text, entry.lexicon, vouched)
                changed += self.synonyms.add(key, number, synonym)
        return changed

    def listed(self, vouched: bool = False) -> Iterator[Entry]:
        """Every entry, or only those that came after training. A synonym comes as a word too."""
        for number, name in enumerate(self.names, len(self.names) * vouched):
            yield from (Entry(name, word) for word in self.words.words(number))
            own = (regex for regex, numbers in self.regexes.numbers.items() if number in numbers)
            yield from (Entry(name, regex, is_regex=True) for regex in own)
        for canonical, word, name, added in self.synonyms.by_key.values():
            if added or not vouched:
                yield Entry(name, word, canonical)

    def read(self, version: Path) -> None:
        signature = read_manifest(version).get("signatures", {}).get(DEFAULT_SIGNATURE, {})
        self.only_words = "slot_canonicals" not in signature.get("outputs", ())
        for part, path in self._files(version):
            try:
                part.read(path)
            except (OSError, ValueError) as error:
                raise damaged(version, f"assets/{path.name} is missing or unreadable") from error

    def write(self, version: Path) -> None:
        for part, path in self._files(version):
            part.write(path)

    def _files(
        self, version: Path
    ) -> Iterator[tuple[lexicon.WordLists | regexes.RegexList | synonyms.SynonymList, Path]]:
        assets = version / "assets"
        if self.names:
            yield self.words, assets / lexicon.ASSET
        if self.names and not self.only_words:
            yield self.regexes, assets / regexes.ASSET
        if not self.only_words:
            yield self.synonyms, assets / synonyms.ASSET
