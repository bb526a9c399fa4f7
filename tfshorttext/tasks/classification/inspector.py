"""How a classifier's answers are read."""

from typing import TYPE_CHECKING

from tfshorttext.data.examples import Examples, is_out_of_scope
from tfshorttext.serving.rows import Row
from tfshorttext.tasks.inspection.inspector import Inspector

if TYPE_CHECKING:
    from tfshorttext.tasks.inspection.second_opinion import Labelling


class IntentInspector(Inspector):
    audits = open_labels = True

    def support(self, answer: Row, other: Row) -> float:
        scores = dict(zip(other["top_labels"], other["top_scores"], strict=True))
        scores.update(
            zip(other.get("level_labels", ()), other.get("level_confidences", ()), strict=True)
        )
        label = answer["top_labels"][0] if self.is_flagged(answer) else answer["label"]
        # A label that has left the list has at most the last one's score.
        return scores.get(label, other["top_scores"][-1])

    def doubt(self, answer: Row) -> float:
        best, second = [*answer["top_scores"], 0.0][:2]
        return 1 - (best - second)

    def guess(self, answer: Row) -> Row:
        return {name: answer[name] for name in ("label", "confidence", "out_of_scope")}

    def is_flagged(self, answer: Row) -> bool:
        return answer["out_of_scope"]

    def why_flagged(self, answer: Row) -> str:
        label, score = answer["top_labels"][0], answer["top_scores"][0]
        if is_out_of_scope(label):
            return f"It is most like the training rows labelled {label} ({score:.0%})."
        if score < 0.5:
            return f"No label stands out: the likeliest, {label}, has {score:.0%}."
        return f"The likeliest label is {label} ({score:.0%}), but the message does not fit it."

    def labelling(self, examples: Examples, encoder: str) -> "Labelling":
        from tfshorttext.tasks.classification.auditing import labelling

        return labelling(examples, encoder)
