"""Answering from a knowledge base. No query is in any training or threshold data."""

import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator

import tfshorttext
from bench import Bench, columns
from suites import Rows
from tfshorttext.data.augment.mixing import mixed_rows
from tfshorttext.data.augment.paraphrases import paraphrase_groups
from tfshorttext.data.duplicates import fold
from tfshorttext.data.examples import Example, Examples, has_answer
from tfshorttext.models.encoder import SENTENCE_ENCODERS
from timing import Result

_QUESTIONS_AN_ANSWER = 5
_OUT_OF_SCOPE_EVERY = 10


def faq(bench: Bench) -> Rows:
    for name, language, (knowledge, queries) in (
        ("bq", "zh", _from_groups(_bq_groups(bench, least=2))),
        ("bq, large groups", "zh", _from_groups(_bq_groups(bench, _QUESTIONS_AN_ANSWER + 1))),
        ("clinc150", "en", _from_clinc(bench)),
    ):
        work = {"train": columns(knowledge), "test": columns(list(filter(has_answer, queries)))}
        work["encoder"] = SENTENCE_ENCODERS[language]  # type: ignore[assignment]
        yield name, "BM25", bench.run("peers.cheap:bm25", "scratch", work)
        yield (
            name,
            "sentence-transformers",
            bench.run("peers.bert:nearest_neighbour", "scratch", work),
        )
        for model in ("fast", "accurate"):
            yield name, f"`{model}`", _scores(model, knowledge, queries)


def _scores(model: str, knowledge: list[Example], queries: list[Example]) -> Result:
    with tempfile.TemporaryDirectory() as out:
        built = tfshorttext.build_faq(Examples("faq", knowledge), out, model=model)
        scores = built.evaluate(Examples("faq", queries))
    kept = ("hit_at_5", "precision", "coverage", "out_of_scope_recall")
    return {"accuracy": scores["hit_at_1"]} | {key: scores[key] for key in kept}


def faq_size(bench: Bench) -> Rows:
    """Entries are mixed from afqmc's sentences, four to an answer."""
    texts = [Example(row.text) for row in bench.splits("afqmc").train.rows]
    pool = list({fold(row.text): row.text for row in mixed_rows(texts, 160_000, seed=0)}.values())
    clock = time.process_time if bench.cpu_time else time.perf_counter
    # Otherwise the first build would pay for the import.
    tfshorttext.start_tensorflow()
    for size in (1000, 10_000, 100_000):
        entries = [Example(text, answer=f"答案 {i // 4}") for i, text in enumerate(pool[:size])]
        out, started = bench.folder / f"faq-{size}", clock()
        tfshorttext.build_faq(Examples("faq", entries), out, model="fast")
        cost = {"train_seconds": clock() - started}
        work = {"test": columns(texts[:200]), "model": str(out)}
        yield f"{size:,}", "`fast`", cost | bench.run("ours:predict", "scratch", work)


def _bq_groups(bench: Bench, least: int) -> Iterator[list[str]]:
    test, groups = bench.splits("bq").test, defaultdict[int, list[str]](list)
    assert test is not None
    seen = set()
    for text, group in paraphrase_groups(test.rows).items():
        if fold(text) not in seen:
            seen.add(fold(text))
            groups[group].append(text)
    return (texts for texts in groups.values() if len(texts) >= least)


def _from_groups(groups: Iterator[list[str]]) -> tuple[list[Example], list[Example]]:
    """Up to five texts of a group are stored, and the rest asked. Every tenth is only asked."""
    knowledge, queries, rng = list[Example](), list[Example](), random.Random(0)
    for number, texts in enumerate(groups):
        answer = f"答案 {number}" if number % _OUT_OF_SCOPE_EVERY else None
        rows = [Example(text, answer=answer) for text in rng.sample(texts, len(texts))]
        stored = min(len(rows) - 1, _QUESTIONS_AN_ANSWER)
        knowledge += filter(has_answer, rows[:stored])
        queries += rows[stored:]
    return knowledge, queries


def _from_clinc(bench: Bench) -> tuple[list[Example], list[Example]]:
    splits, by_intent = bench.splits("clinc150"), defaultdict(list)
    assert splits.test is not None
    for row in splits.train.rows:
        by_intent[row.label].append(Example(row.text, answer=row.label))
    rng = random.Random(0)
    chosen = [row for rows in by_intent.values() for row in rng.sample(rows, _QUESTIONS_AN_ANSWER)]
    queries = [Example(row.text, answer=row.label) for row in splits.test.rows]
    return list(filter(has_answer, chosen)), queries
