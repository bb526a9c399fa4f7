"""How a slot model's answers are read: by the intent, or by the slots if it has no intents."""

from statistics import fmean

from tfshorttext.serving.rows import Row
from tfshorttext.tasks.classification.inspector import IntentInspector


class SlotInspector(IntentInspector):
    def support(self, answer: Row, other: Row) -> float:
        if "label" in answer:
            return super().support(answer, other)
        found = {(slot["name"], slot["value"]): slot["confidence"] for slot in other["slots"]}
        kept = [found.get((slot["name"], slot["value"]), 0.0) for slot in answer["slots"]]
        return fmean(kept or [0.0])

    def doubt(self, answer: Row) -> float:
        doubts = [1 - slot["confidence"] for slot in answer["slots"]]
        return max([*doubts, super().doubt(answer) if "label" in answer else 0.0])

    def guess(self, answer: Row) -> Row:
        entities = [
            {"label": slot["name"], **{key: slot[key] for key in ("start", "end", "value")}}
            | ({"role": slot["role"]} if slot.get("role") else {})
            for slot in answer["slots"]
        ]
        own = {name: answer[name] for name in answer.keys() & {"labels"}}
        return (super().guess(answer) if "label" in answer else own) | {"entities": entities}

    def is_flagged(self, answer: Row) -> bool:
        return "label" in answer and super().is_flagged(answer)
