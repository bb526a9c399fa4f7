"""How a pair model's answers are read."""

from typing import TYPE_CHECKING

from tfshorttext.data.examples import Examples
from tfshorttext.serving.rows import Row
from tfshorttext.tasks.inspection.inspector import Inspector, doubt_near

if TYPE_CHECKING:
    from tfshorttext.tasks.inspection.second_opinion import Labelling


class PairInspector(Inspector):
    audits = True

    def support(self, answer: Row, other: Row) -> float:
        return other["score"] if answer["match"] else 1 - other["score"]

    def doubt(self, answer: Row) -> float:
        return doubt_near(answer["score"], answer["match"])

    def guess(self, answer: Row) -> Row:
        return {"label": str(int(answer["match"])), "score": answer["score"]}

    def labelling(self, examples: Examples, encoder: str) -> "Labelling":
        from tfshorttext.tasks.similarity.auditing import labelling

        return labelling(examples, encoder)
