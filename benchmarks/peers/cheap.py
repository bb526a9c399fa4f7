"""Peers with no neural network."""

import os
import pickle
import re
from pathlib import Path

from timing import Result, Work, clock_for, measure, megabytes, serve

# A Han character, a word, or a symbol.
TOKEN = r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+|\S"
tokens = re.compile(TOKEN).findall


def tfidf_svm(work: Work) -> Result:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    started = clock_for(work)()
    vectorizer = TfidfVectorizer(token_pattern=TOKEN, ngram_range=(1, 2), sublinear_tf=True)
    model = make_pipeline(vectorizer, LinearSVC()).fit(*work["train"].values())
    cost = {"train_seconds": clock_for(work)() - started}
    return cost | measure(model.predict, work) | {"megabytes": len(pickle.dumps(model)) / 1e6}


def fasttext(work: Work) -> Result:
    import fasttext

    def spaced(text: str) -> str:
        return " ".join(tokens(text.lower()))

    started, file = clock_for(work)(), Path(work["out"], "train.txt")
    rows = zip(*work["train"].values(), strict=True)
    file.write_text("".join(f"__label__{label} {spaced(text)}\n" for text, label in rows), "utf-8")
    options = {"wordNgrams": 2, "epoch": 25, "lr": 0.5, "thread": len(os.sched_getaffinity(0))}
    model = fasttext.train_supervised(str(file), verbose=0, **options)
    model.save_model(str(file.with_suffix(".bin")))
    cost = {
        "train_seconds": clock_for(work)() - started,
        "megabytes": megabytes(file.with_suffix(".bin")),
    }

    def predict(texts: list[str]) -> list[str]:
        best = model.predict([spaced(text) for text in texts])[0]
        return [labels[0].removeprefix("__label__") for labels in best]

    return cost | measure(predict, work)


def bm25(work: Work) -> Result:
    from rank_bm25 import BM25Okapi

    questions, answers = work["train"].values()
    index = BM25Okapi([tokens(question.lower()) for question in questions])
    return measure(
        lambda texts: [answers[index.get_scores(tokens(t.lower())).argmax()] for t in texts],
        work,
    )


if __name__ == "__main__":
    serve({f.__name__: f for f in (tfidf_svm, fasttext, bm25)})
