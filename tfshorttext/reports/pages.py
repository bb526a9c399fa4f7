"""Fills the templates: the evaluation report, and the tables that Jupyter shows."""

import os
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from tfshorttext.data.examples import has_answer, is_out_of_scope
from tfshorttext.data.levels import MOST_LEVELS
from tfshorttext.errors import UserError
from tfshorttext.reports.confusion import confusion_matrix
from tfshorttext.reports.curves import score_charts, training_charts
from tfshorttext.reports.text import clip, counted, highlight, percent

_LEVELS = range(1, MOST_LEVELS + 1)
METRICS = {
    "accuracy": ("Accuracy", "rows that are right"),
    "macro_f1": ("Macro F1", "mean of the classes"),
    "macro_precision": ("Macro precision", "mean of the classes"),
    "macro_recall": ("Macro recall", "mean of the classes"),
    "micro_f1": ("Micro F1", "of all labels together"),
    "micro_precision": ("Micro precision", "given labels that are right"),
    "micro_recall": ("Micro recall", "true labels given"),
    "exact_match": ("Exact match", "rows wholly right"),
    **{f"level_{n}_accuracy": (f"Level {n} accuracy", "right to this level") for n in _LEVELS},
    **{f"level_{n}_micro_f1": (f"Level {n} micro F1", "labels cut to this level") for n in _LEVELS},
    "parent_only": ("Parent only", "right, but stopped short"),
    "intent_micro_f1": ("Intent micro F1", "of all intents together"),
    "in_scope_accuracy": ("In-scope accuracy", "right and not flagged"),
    "out_of_scope_recall": ("Out-of-scope recall", "rightly turned away"),
    "calibration_error": ("Calibration error", "lower is better"),
    "f1": ("F1", "of the matching pairs"),
    "precision": ("Precision", "matches that are right"),
    "recall": ("Recall", "true matches found"),
    "auc": ("AUC", "matches score higher"),
    "slot_f1": ("Slot F1", "of whole spans"),
    "slot_precision": ("Slot precision", "slots that are right"),
    "slot_recall": ("Slot recall", "true slots found"),
    "role_f1": ("Role F1", "slots with their roles"),
    "slot_f1_gold_intent": ("Slot F1, intent given", "told the true intent"),
    "accuracy_with_answers": ("Accuracy with answers", "also given the answer"),
    "intent_accuracy": ("Intent accuracy", "intents that are right"),
    "sentence_accuracy": ("Sentence accuracy", "rows wholly right"),
    "hit_at_1": ("Hit@1", "right answer is first"),
    "hit_at_5": ("Hit@5", "right answer in top five"),
    "mrr": ("MRR", "mean reciprocal rank"),
    "coverage": ("Coverage", "rows answered"),
}

_templates = Environment(
    loader=PackageLoader("tfshorttext.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(clip=clip, counted=counted, highlight=highlight, percent=percent)
_templates.filters["commas"] = "{:,}".format
# A page gets shared, so it names its file but not the folders above it.
_templates.filters["file_name"] = os.path.basename
_templates.tests.update(out_of_scope=is_out_of_scope, answerable=has_answer)
_templates.globals.update(
    METRICS=METRICS,
    confusion_matrix=confusion_matrix,
    score_charts=score_charts,
    training_charts=training_charts,
)


def render(template: str, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(values)


def task_template(task: str) -> Any:
    """The settings and macros of `templates/tasks/TASK.html`, as attributes."""
    from tfshorttext.reports import comparisons  # Needs scikit-learn, which predictions do not.

    return _templates.get_template(f"tasks/{task}.html").make_module({"compare": comparisons})


def report_path(path: str | os.PathLike[str]) -> Path:
    """Refuse any name but a page's, so that a slip cannot overwrite the user's data."""
    path = Path(path).expanduser()
    if path.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"{path}: a report's name must end in .html.")
    return path


def write_page(path: Path, page: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(page, encoding="utf-8", errors="replace")
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
