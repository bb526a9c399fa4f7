"""Score models on the suite. Run it from benchmarks/:

python -m meaning faq [--model fast]    builds a model for each knowledge base
python -m meaning pairs DIR             scores an exported pair model
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

import tfshorttext
from meaning import suite

# A domain, a language, a kind of text, and whether the model was right about one of them.
Outcome = tuple[str, str, str, bool]


def faq_outcomes(model: str, domain: str, language: str) -> Iterator[Outcome]:
    entries, messages = suite.knowledge_base(domain, language)
    table = pd.DataFrame(entries.items(), columns=["question", "answer"])
    with tempfile.TemporaryDirectory() as out:
        answers = tfshorttext.build_faq(table, out, model=model).predict([m.text for m in messages])
    for message, answer in zip(messages, answers, strict=True):
        given = answer["question"] if answer["match"] else ""
        yield domain, language, message.kind, given == message.question


def pair_outcomes(model: tfshorttext.Model, domain: str, language: str) -> Iterator[Outcome]:
    pairs = suite.pairs(domain, language)
    answers = model.predict([(pair.text_a, pair.text_b) for pair in pairs]) if pairs else []
    for pair, answer in zip(pairs, answers, strict=True):
        yield domain, language, pair.kind, answer["match"] == (pair.kind == "paraphrase")


def table(outcomes: list[Outcome]) -> pd.DataFrame:
    """The percentage that was right, by kind."""
    cells = defaultdict[str, dict[str, list[bool]]](lambda: defaultdict(list))
    for domain, language, kind, right in outcomes:
        part = f"held out ({domain})" if domain in suite.HELD_OUT else "tuning"
        cells[f"{part}, {language}"][kind].append(right)
    shares = {row: {k: 100 * sum(v) / len(v) for k, v in own.items()} for row, own in cells.items()}
    return pd.DataFrame(shares).T.round().astype(int)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["faq", "pairs"])
    parser.add_argument("export", nargs="?", help="an exported pair model")
    parser.add_argument("--model", default="accurate", help="the FAQ model to build")
    parser.add_argument("--domains", nargs="+", default=[*suite.TUNING, *suite.HELD_OUT])
    parser.add_argument("--languages", nargs="+", default=suite.LANGUAGES)
    options = parser.parse_args()
    if (options.task == "pairs") != bool(options.export):
        parser.error("Give an export with `pairs`, and none with `faq`.")
    parts = [(domain, language) for domain in options.domains for language in options.languages]
    if options.task == "faq":
        outcomes = [own for part in parts for own in faq_outcomes(options.model, *part)]
    else:
        model = tfshorttext.load(options.export)
        outcomes = [own for part in parts for own in pair_outcomes(model, *part)]
    print(table(outcomes).to_string())


if __name__ == "__main__":
    main()
