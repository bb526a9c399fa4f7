"""How a knowledge base's answers are read."""

from tfshorttext.serving.rows import Row
from tfshorttext.tasks.inspection.inspector import Inspector, doubt_near


class FaqInspector(Inspector):
    def support(self, answer: Row, other: Row) -> float:
        scores = zip(other["top_answers"], other["top_scores"], strict=True)
        own = (score for text, score in scores if text == answer["top_answers"][0])
        return max(own, default=other["top_scores"][-1])

    def doubt(self, answer: Row) -> float:
        return doubt_near(answer["score"], answer["match"])

    def guess(self, answer: Row) -> Row:
        """The closest entry's answer even without a match, since a blank teaches nothing."""
        return {"answer": answer["top_answers"][0], "score": answer["score"]} | {
            "out_of_scope": self.is_flagged(answer)
        }

    def is_flagged(self, answer: Row) -> bool:
        return not answer["match"]

    def why_flagged(self, answer: Row) -> str:
        question, score = answer["top_questions"][0], answer["score"]
        return f"The closest stored question, “{question}”, scores only {score:.0%}."

    def neighbours(self, answer: Row) -> list[Row]:
        listed = zip(*(answer[f"top_{n}s"] for n in ("question", "answer", "score")), strict=True)
        return [{"text": q, "answer": a, "similarity": score} for q, a, score in listed if q]
