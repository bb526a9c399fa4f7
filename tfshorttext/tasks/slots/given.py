"""The words, synonyms and regexes that the data and the settings give a training run."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator

from tfshorttext.data.duplicates import fold
from tfshorttext.data.examples import Entry
from tfshorttext.data.read.entries import Ambiguous, parse_entry
from tfshorttext.data.read.wordlists import read_words
from tfshorttext.errors import UserError
from tfshorttext.tasks.job import Job
from tfshorttext.text.regexes import runnable

log = logging.getLogger("tfshorttext")


def given_entries(job: Job, slots: list[str]) -> list[Entry]:
    words = (Entry(name, word) for name, own in job.train.lexicons.items() for word in own)
    entries = [*words, *job.train.entries]
    for item in job.settings.task.lexicons:
        entries += _from_file(item)
    return [e for e in entries if not e.is_regex or e.lexicon in slots or _is_usable_hint(e)]


def inline_synonyms(job: Job) -> list[Entry]:
    """The values that rows give their slots. No metric reads them, so held-out rows count too."""
    found: dict[tuple[str, str], Counter[Entry]] = defaultdict(Counter)
    for row in (*job.train.rows, *job.dev.rows):
        for span in (span for span in row.spans if span.canonical):
            text = row.text[span.start : span.end]
            found[span.name, fold(text)][Entry(span.name, text, span.canonical)] += 1
    chosen = [own.most_common(1)[0][0] for own in found.values()]
    choices = zip(chosen, found.values(), strict=True)
    if torn := [best for best, own in choices if len({entry.canonical for entry in own}) > 1]:
        shown = ", ".join(f"{entry.text}={entry.canonical}" for entry in torn[:5])
        log.warning(f"Slot values with several canonical values get their commonest: {shown}.")
    return chosen


def _from_file(item: str) -> Iterator[Entry]:
    name, _, path = item.partition("=")
    if not name or not path:
        raise UserError(f"A lexicon is NAME=FILE, such as city=cities.txt, not {item!r}.")
    doubtful = []
    for line in read_words(path):
        try:
            yield parse_entry(name, line)
        except Ambiguous:
            doubtful.append(line)
            yield Entry(name, line)
    if doubtful:
        log.warning(
            f"Read as words: {len(doubtful):,} of the lines of {path}, such as {doubtful[0][:80]}. "
            "If one is a regex, write it as (?:REGEX)."
        )


def _is_usable_hint(regex: Entry) -> bool:
    """Rasa's files also have regexes for intents, which no slot depends on."""
    try:
        runnable(regex.text)
    except UserError as error:
        log.warning(f"Left out the regex {regex.lexicon}, which names no slot. {error}")
        return False
    log.warning(f"The regex {regex.lexicon} is only a hint. Name it after its slot, if it has one.")
    return True
