"""How a multi-label model's answers are read."""

from statistics import fmean

from tfshorttext.serving.rows import Row
from tfshorttext.tasks.inspection.inspector import Inspector
from tfshorttext.tasks.multilabel.answers import scores_by_label, set_confidence


class LabelSetInspector(Inspector):
    def support(self, answer: Row, other: Row) -> float:
        scores, labels = scores_by_label(other), answer["labels"] or answer["top_labels"][:1]
        return fmean(scores.get(label, other["top_scores"][-1]) for label in labels)

    def doubt(self, answer: Row) -> float:
        return min(2 * (1 - set_confidence(answer)), 1.0)

    def guess(self, answer: Row) -> Row:
        return {name: answer[name] for name in ("labels", "scores", "out_of_scope")}

    def is_flagged(self, answer: Row) -> bool:
        return answer["out_of_scope"]

    def why_flagged(self, answer: Row) -> str:
        label, score = answer["top_labels"][0], answer["top_scores"][0]
        return f"No label reaches its threshold: the likeliest, {label}, has {score:.0%}."
