import pytest

from tfshorttext.data.examples import Example, Examples, Span
from tfshorttext.tasks.scoring import score


def scored(gold_roles, *answers):
    spans = tuple(Span("city", 2 * at, 2 * at + 2, role) for at, role in enumerate(gold_roles))
    slots = [
        [
            {"name": "city", "start": 2 * at, "end": 2 * at + 2, "role": r}
            for at, r in enumerate(own)
        ]
        for own in answers
    ]
    rows = [Example("北京上海", spans=spans)] * len(answers)
    return score(Examples("slots", rows), [{"slots": own} for own in slots])


def test_a_wrong_role_makes_its_sentence_wrong():
    metrics = scored(["from", "to"], ["from", "to"], ["to", "to"], ["", "to"])
    assert metrics["slot_f1"] == 1
    assert metrics["role_f1"] == pytest.approx(2 * 4 / (5 + 6))
    assert metrics["sentence_accuracy"] == pytest.approx(1 / 3)


def test_data_without_roles_does_not_judge_them():
    metrics = scored(["", ""], ["from", "to"])
    assert metrics["sentence_accuracy"] == 1 and "role_f1" not in metrics
