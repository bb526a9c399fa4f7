"""Roles, canonical values, synonyms and regexes, as each format gives them."""

import json

import pytest

from tfshorttext.data.examples import Entry
from tfshorttext.data.read.labelled import read_examples

TEXT = "从北京到魔都"
MARKED = '从[北京]{"entity": "city", "role": "from", "value": "北京"}到[魔都](city:上海)'
ENTITIES = [
    {"entity": "city", "start": 1, "end": 3, "value": "北京", "role": "from"},
    {"entity": "city", "start": 4, "end": 6, "value": "上海"},
]
RECORD = {"text": TEXT, "intent": "go", "entities": ENTITIES}
RASA_JSON = {
    "common_examples": [RECORD],
    "entity_synonyms": [{"value": "北京", "synonyms": ["帝都"]}],
    "regex_features": [{"name": "zip", "pattern": r"\d{6}"}],
    "lookup_tables": [{"name": "city", "elements": ["杭州"]}],
}
RASA = {
    "nlu.yml": f"nlu:\n- intent: go\n  examples: |\n    - {MARKED}\n"
    "- synonym: 北京\n  examples: |\n    - 帝都\n- regex: zip\n  examples: |\n    - \\d{6}\n"
    "- lookup: city\n  examples: |\n    - 杭州\n",
    "nlu.md": f"## intent:go\n- {MARKED}\n## synonym:北京\n- 帝都\n## regex:zip\n- \\d{{6}}\n"
    "## lookup:city\n- 杭州\n",
    "nlu.json": json.dumps({"rasa_nlu_data": RASA_JSON}),
}
OTHERS = {"a.jsonl": json.dumps(RECORD), "a.tsv": f"text\tintent\n{MARKED}\tgo\n"}


@pytest.mark.parametrize("name", RASA | OTHERS)
def test_a_span_keeps_its_role_and_canonical_value(save, name):
    (row,) = read_examples(save(name, (RASA | OTHERS)[name])).rows
    found = [(row.text[s.start : s.end], s.role, s.canonical) for s in row.spans]
    assert (row.text, found) == (TEXT, [("北京", "from", ""), ("魔都", "", "上海")])


@pytest.mark.parametrize("name", RASA)
def test_rasa_synonyms_and_regexes(save, name):
    examples = read_examples(save(name, RASA[name]))
    assert examples.entries == (Entry("", "帝都", "北京"), Entry("zip", r"\d{6}", is_regex=True))
    assert examples.lexicons == {"city": ["杭州"]}


def test_synonyms_in_a_file_of_their_own(save):
    synonyms = save("b.yml", "nlu:\n- synonym: 2\n  examples: |\n    - 俩\n")
    examples = read_examples([save("a.jsonl", OTHERS["a.jsonl"]), synonyms])
    assert examples.entries == (Entry("", "俩", "2"),)


def test_a_platforms_list_gives_synonyms_for_its_own_lexicon(save):
    sizes = {"name": "city", "subLists": [{"canonicalForm": "上海", "list": ["沪"]}]}
    luis = {"luis_schema_version": "7", "utterances": [RECORD], "closedLists": [sizes]}
    assert read_examples(save("a.json", json.dumps(luis))).entries == (Entry("city", "沪", "上海"),)
