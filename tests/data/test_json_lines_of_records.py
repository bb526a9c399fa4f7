"""A JSON record's line is the line of the file on which it starts."""

import json
import random

import pytest

from tfshorttext.data.read import read_examples

# Each shape, and how many lines above its text a record starts.
SHAPES = {
    "list": (lambda rows: [{"text": t, "label": k, "n": [1, {"x": None}]} for t, k in rows], 1),
    "lists": (lambda rows: [["text", "label"], *map(list, rows)], 1),
    "under a key": (lambda rows: {"a": "[", "data": [{"text": t, "label": k} for t, k in rows]}, 1),
    "by label": (lambda rows: {k: [t for t, own in rows if own == k] for k in "xy"}, 0),
    "columns": (lambda rows: {"label": [k for _, k in rows], "text": [t for t, _ in rows]}, 0),
    "snips": (
        lambda rows: {k: [{"data": [{"text": t}]} for t, o in rows if o == k] for k in "xy"},
        3,
    ),
    "label studio": (
        lambda rows: [
            {"data": {"text": t}, "annotations": [{"result": [{"value": {"choices": [k]}}]}]}
            for t, k in rows
        ],
        2,
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_record_has_its_line(save, shape):
    draw, (write, above) = random.Random(0), SHAPES[shape]
    rows = [
        (f"问{i} " + "".join(draw.choices('{}[]":\\\n', k=6)) + "题", "xy"[i % 2])
        for i in range(20)
    ]
    lines = json.dumps(write(rows), indent=1, ensure_ascii=False).splitlines()
    examples = read_examples(save("a.json", "\r\n".join(lines)))
    assert len(examples) == len(rows)
    for row in examples.rows:
        assert json.dumps(row.text, ensure_ascii=False) in lines[row.line - 1 + above]


def test_a_file_of_one_line_gives_positions_and_says_so(save):
    examples = read_examples(save("a.json", json.dumps([{"text": t, "label": "x"} for t in "ab"])))
    assert [row.line for row in examples.rows] == [1, 2]
    assert any("position" in note for note in examples.notes)
