"""Evaluations made by hand, and what their pages show."""

import re
from html.parser import HTMLParser

from tfshorttext.data.examples import Example, Examples, Span
from tfshorttext.reports.results import Evaluation
from tfshorttext.tasks.scoring import score

MARKUP = '<b x="1">粗 & {{ 1 }}'
SLOT = {"name": MARKUP, "value": "<b", "start": 0, "end": 2, "confidence": 0.5}
MANIFEST = {
    "model": MARKUP,
    "recipe": MARKUP,
    "settings": {MARKUP: MARKUP},
    "data": {"train": {"source": MARKUP, "rows": 1200}, "dev": None},
    "history": [
        {"stage": MARKUP, "epoch": 1, "loss": 0.9, "dev_score": None},
        {"stage": "tune", "epoch": 1, "loss": float("nan"), "dev_score": 0.5},
    ],
}
WRONG = {
    "classification": (
        Example(MARKUP, MARKUP),
        {"label": MARKUP + "2", "confidence": 0.9, "out_of_scope": True},
    ),
    "multilabel": (
        Example(MARKUP, labels=(MARKUP,)),
        {"labels": [MARKUP + "2"], "scores": [0.9], "top_labels": [MARKUP], "top_scores": [0.1]},
    ),
    "similarity": (Example(MARKUP, "0", MARKUP), {"score": 0.9, "match": True}),
    "slots": (
        Example(MARKUP, MARKUP, spans=(Span(MARKUP, 0, 4),)),
        {"label": MARKUP, "confidence": 0.9, "slots": [SLOT]},
    ),
    "faq": (
        Example(MARKUP, answer=MARKUP),
        {"question": MARKUP, "top_answers": [MARKUP + "2"], "score": 0.2, "match": False},
    ),
}


class Page(HTMLParser):
    """A page's tags, attribute names, visible text and table rows."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text, self.rows = set(), [], "", []
        self.in_cell = False
        self.feed(re.sub(r"(?s)<style>.*?</style>", "", html))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self.text += data
        if self.in_cell:
            self.rows[-1][-1] += data.strip()


def evaluation(task, graded, manifest=None):
    rows, predictions = map(list, zip(*graded, strict=True))
    examples = Examples(task, rows, MARKUP)
    return Evaluation(score(examples, predictions, ["甲"]), examples, predictions, manifest or {})


def classified(rows):
    """An evaluation of (text, gold, label, confidence) rows."""
    graded = [(Example(*row[:2]), {"label": row[2], "confidence": row[3]}) for row in rows]
    return evaluation("classification", graded)


def report(result, folder):
    return Page(result.write_report(folder / "new" / "report.html").read_text(encoding="utf-8"))
