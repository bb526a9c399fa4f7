import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfshorttext.data.examples import Span
from tfshorttext.reports.chart import Axis, round_ticks
from tfshorttext.reports.confusion import confusion_matrix
from tfshorttext.reports.curves import training_charts
from tfshorttext.reports.text import highlight

quick = settings(derandomize=True, max_examples=100, deadline=None)
spans = st.builds(lambda a, n: Span("slot", a, a + n), st.integers(0, 12), st.integers(1, 5))


@quick
@given(st.lists(st.floats(-1e4, 1e4), min_size=1))
def test_a_few_ticks_enclose_any_values(values):
    axis = Axis("", round_ticks(values))
    assert 2 <= len(axis.ticks) <= 7
    assert all(-1e-5 <= axis.position(value) <= 1 + 1e-5 for value in values)


def test_ticks_are_round():
    assert round_ticks([0.83, 0.97]) == pytest.approx([0.8, 0.85, 0.9, 0.95, 1])
    assert round_ticks([0]) == [0, 0.01]


@quick
@given(st.text(max_size=12), st.lists(spans))
def test_highlighting_loses_and_repeats_nothing(text, slots):
    assert "".join(piece for piece, *_ in highlight(text, slots)) == text


def test_slots_that_the_reference_lacks_stand_out():
    slots = [{"name": "amount", "start": 4, "end": 7}, {"name": "date", "start": 1, "end": 3}]
    assert highlight("😀明天还500", slots, [Span("date", 1, 3)]) == [
        ("😀", None, False),
        ("明天", "date", False),
        ("还", None, False),
        ("500", "amount", True),
    ]


def test_a_role_and_a_canonical_value_show_only_if_they_add_something():
    city = {"name": "city", "value": "沪", "start": 0, "end": 1, "role": "to", "canonical": "上海"}
    day = {"name": "day", "value": "5", "start": 1, "end": 2, "role": "", "canonical": "5"}
    assert [name for _, name, _ in highlight("沪5", [city, day])] == ["city (to) → 上海", "day"]


def test_a_large_class_does_not_crowd_worse_confusions_out_of_the_corner():
    confusion = {f"c{n}": {f"c{n}": 30} for n in range(150)}
    confusion |= {"c7": {"c7": 20, "c99": 10}, "oos": {"oos": 980, "c1": 20}}
    matrix = confusion_matrix(confusion)
    assert matrix.labels[:4] == ["c7", "c99", "oos", "c1"]
    assert matrix.errors == [("oos", "c1", 20), ("c7", "c99", 10)]
    assert (len(matrix.labels), matrix.left_out) == (151, 0)


def test_epochs_are_counted_on_through_the_stages():
    stages = [("head", 1, 0.9), ("head", 2, 0.7), ("all", 1, 0.4)]
    history = [{"stage": s, "epoch": e, "loss": loss, "dev_score": None} for s, e, loss in stages]
    (chart,) = training_charts(history)
    assert chart.lines == {"head": [(1, 0.9), (2, 0.7)], "all": [(3, 0.4)]}
