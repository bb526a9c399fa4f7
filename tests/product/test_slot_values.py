"""Roles, canonical values, regexes and emoji, through one small export."""

import random
import shutil

import pytest

import tfshorttext
from tfshorttext.data.examples import Entry, Example, Examples, Splits
from tfshorttext.data.formats.marks import RASA, from_marks
from tfshorttext.tasks.slots.stored import carry_words, slot_names
from tfshorttext.tasks.slots.teaching import teach
from tfshorttext.workflows.lexicons import extend_lexicons

pytestmark = pytest.mark.xdist_group("slot values")

CITIES = ["北京", "上海", "广州", "深圳", "成都", "西安"]
SONGS = ["十年", "晴天", "后来", "小幸运"]


def make_rows(count, draw):
    for _ in range(count):
        cities = zip(draw.sample(CITIES, 2), ("from", "to"), strict=True)
        a, b = (f'[{city}]{{"entity": "city", "role": "{role}"}}' for city, role in cities)
        for marked in (
            draw.choice([f"从{a}到{b}的票", f"我要去{b}，从{a}出发"]),
            draw.choice(["退我{}", "还差{}没退"]).format(f"[{draw.randint(9, 999)}块](order.sum)"),
            f"查一下[JD{draw.randint(1000, 9999)}](order.id)",
            draw.choice([f"放[{draw.choice(SONGS)}](song)", "放[那首歌](song:晴天)", "查一下吧"]),
        ):
            text, spans = from_marks(RASA, marked)
            yield Example(text, spans=tuple(spans))


ENTRIES = Entry("", "帝都", "北京"), Entry("order.id", r"JD\d{4}", is_regex=True)
TRAIN = Examples("slots", list(make_rows(40, random.Random(0))), entries=ENTRIES)
DEV = Examples("slots", list(make_rows(5, random.Random(1))))
ADDED = ["从魔都到帝都的票", "查一下吧，TB-12/ab吧", "放小🐟歌"]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    small = {"features": "tokens,spellings,marks", "embedding_dim": 32, "dilations": "1,2"}
    out = tmp_path_factory.mktemp("slot values")
    return tfshorttext.train("fast", TRAIN, DEV, out=out, min_steps=300, **small)


@pytest.fixture(scope="module")
def revised(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("revised")
    shutil.copytree(model.path, folder / "1")
    added = {"city": ["魔都=上海", "帝都=PEK"], "order.id": r"TB-\d+/[a-z]+", "song": "小🐟歌"}
    return tfshorttext.load(extend_lexicons(folder, added))


def slots(model, text, *fields):
    fields = fields or ("canonical",)
    return [" ".join(slot[field] for field in fields) for slot in model.predict(text)[0]["slots"]]


def test_roles(model):
    assert slots(model, "我要去上海，从北京出发", "name", "role") == ["city to", "city from"]
    assert slots(model, "查一下JD1234", "name", "role") == ["order.id "]
    assert model.metrics["role_f1"] == 1
    assert slot_names(model.path) == ["city", "order.id", "order.sum", "song"]


def test_canonical_values_from_the_data(model):
    assert slots(model, "从帝都到上海的票", "value", "canonical") == ["帝都 北京", "上海 上海"]
    assert slots(model, "放那首歌") + slots(model, "放十年") == ["晴天", "十年"]
    for amount in "两千五", "2.5k", "2,500", "两千五百块":
        assert slots(model, f"还差{amount}没退") == ["2500"]


def test_a_regex_from_the_data_is_a_feature(model):
    marked = model.features(["JD0000", "JD00000"])["marks"].any(axis=(1, 2))
    assert marked.tolist() == [True, False]


@pytest.mark.parametrize("emoji", ["😀", "❤️", "👍🏻👍🏻", "👨‍👩‍👧", "🇨🇳"])
def test_an_emoji_joins_no_slot_and_is_none(model, emoji):
    text = f"{emoji}从{emoji}北京{emoji}到{emoji}上海的票{emoji}"
    assert slots(model, text, "value", "role") == ["北京 from", "上海 to"]
    assert slots(model, f"放{emoji}") == slots(model, emoji) == []
    assert not any(emoji in value for value in slots(model, f"放晴{emoji}天", "value"))


def test_added_entries_work_without_training_and_are_carried_forward(model, revised, tmp_path):
    draft = shutil.copytree(model.path, tmp_path / "1")
    assert carry_words(revised.path, draft) == {"city": 2, "order.id": 1, "song": 1}
    assert carry_words(revised.path, draft) == {}
    expected = [["city 上海", "city PEK"], ["order.id TB-12/ab"], ["song 小🐟歌"]]
    before, after, carried = (
        [slots(version, text, "name", "canonical") for text in ADDED]
        for version in (model, revised, tfshorttext.load(draft))
    )
    assert after == carried == expected and not any(own in before for own in expected)


def test_a_student_is_taught_roles_synonyms_and_regexes(revised):
    plain = Examples("slots", TRAIN.rows)
    lesson = teach(revised, Splits(plain, DEV), [Example(ADDED[0])], 0).train
    assert [span.role for span in lesson.rows[-1].spans] == ["from", "to"]
    added = Entry("city", "魔都", "上海"), Entry("order.id", r"TB-\d+/[a-z]+", is_regex=True)
    assert {*ENTRIES, *added} <= set(lesson.entries)
