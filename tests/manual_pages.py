"""The manual's pages, the examples on them, and sample files for the names that they use."""

import re
import textwrap
from pathlib import Path

import pandas as pd

from tfshorttext.data.sample import load_sample

ROOT = Path(__file__).parents[1]
PAGES = sorted(
    path.relative_to(ROOT).as_posix() for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"))
)

# A word in a command, or else in its page's name, tells which task it is about.
TASK_WORDS = {
    "faq": "faq|知识库",
    "similarity": "lbma|pair|问题对|bq|afqmc",
    "slots": r"slot|nlu\.|atis|smp2019|multi.feature",
    "multilabel": "several-labels|duee|nlupp",
    "classification": "intent",
}
DATA_FILE = re.compile(r"[\w./-]+\.(?:csv|tsv|xlsx|jsonl?|ya?ml|txt)\b")
OUTPUT_FILE = re.compile(r"(?:--output|--mistakes|--groups|>) +\S+")
ROWS = 120


def blocks(page, language=r"\w*"):
    """The language and the code of each fenced block."""
    text = (ROOT / page).read_text("utf-8")
    fenced = re.findall(r"^( *)```(\w*)\n(.*?)^\1```", text, re.DOTALL | re.MULTILINE)
    return [(own, textwrap.dedent(code)) for _, own, code in fenced if re.fullmatch(language, own)]


def examples(page):
    """Its Python and shell blocks, with one command on each line."""
    found = []
    for language, code in blocks(page):
        if language in ("sh", "bash", "shell") or code.startswith("tfshorttext "):
            found.append(("sh", code.replace("\\\n", "")))
        elif language == "python":
            found.append((language, code))
    return found


def task_of(*texts):
    found = (task for text in texts for task, words in TASK_WORDS.items() if re.search(words, text))
    return next(found, "classification")


def write_inputs(code, task):
    """Make each missing file that `code` reads, with the columns that it names."""
    columns = dict(re.findall(r"(text|label|answer)[-_]column[= ]\"?(\w+)", code))
    for path in map(Path, DATA_FILE.findall(OUTPUT_FILE.sub("", code))):
        if not path.exists() and path.resolve().is_relative_to(Path.cwd()):
            path.parent.mkdir(parents=True, exist_ok=True)
            _write(path, task, columns)


def _write(path, task, columns):
    sample = load_sample(task)
    rows = (sample.test if re.search("test|dev|测试|日志|log", path.stem) else sample.train).rows
    # An update must keep most of a knowledge base's entries.
    rows = rows if task == "faq" else rows[:ROWS]
    table = pd.DataFrame(_record(row, task) for row in rows).rename(columns=columns)
    if path.suffix == ".txt":
        path.write_text("".join(f"{row.text}\n" for row in rows), "utf-8")
    elif path.suffix == ".xlsx":
        table.to_excel(path, index=False)
    elif path.suffix in (".json", ".jsonl"):
        table.to_json(path, orient="records", lines=path.suffix == ".jsonl")
    elif path.suffix in (".yml", ".yaml"):
        intents = (f"- intent: {row.label}\n  examples: |\n    - {_marked(row)}\n" for row in rows)
        path.write_text("nlu:\n" + "".join(intents), "utf-8")
    else:
        table.to_csv(path, sep="\t" if path.suffix == ".tsv" else ",", index=False)


def _record(row, task):
    if task == "similarity":
        return {"text_a": row.text, "text_b": row.text_b, "label": row.label}
    if task == "faq":
        return {"question": row.text, "answer": row.answer}
    return {"text": _marked(row), "label": "|".join(row.all_labels)}


def _marked(row):
    text = row.text
    for span in sorted(row.spans, key=lambda span: -span.start):
        text = f"{text[: span.start]}[{text[span.start : span.end]}]({span.name}){text[span.end :]}"
    return text
