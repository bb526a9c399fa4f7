"""How entries are typed, and how regexes, numbers and dates are read."""

import random
import re
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st

from tfshorttext.data.examples import Entry
from tfshorttext.data.read.entries import parse_entry
from tfshorttext.errors import UserError
from tfshorttext.tasks.slots.other_numbers import other_number
from tfshorttext.text.lexicon import LONGEST_ENTRY, marks
from tfshorttext.text.quantities import quantities, usual_currency
from tfshorttext.text.regexes import Regexes, RegexList, runnable
from tfshorttext.text.tokenizer import Tokenizer

PAGE = (Path(__file__).parents[2] / "docs/slots.md").read_text("utf-8")
TOKENIZER = Tokenizer()
REGEXES = [r"JD\d{3}", r"[\u4e00-\u4e59]+-\d*", r"1*", "甲\t乙"]


@pytest.mark.parametrize("word", ["*ST海润", "C++", "A+", "US$", "谁?", "万科(深圳)", "3.5寸"])
def test_names_with_symbols_stay_words(word):
    assert parse_entry("x", word) == Entry("x", word)


def test_synonyms_and_regexes_are_recognised():
    assert parse_entry("x", "帝都 ＝ 北京") == Entry("x", "帝都", "北京")
    assert parse_entry("x", "C++=cpp") == Entry("x", "C++", "cpp")
    for regex in r"JD\d{10}", "[A-Z]+-[0-9]+", "(?:甲|乙)级", "a(?=b)", r"\p{Han}+路":
        assert parse_entry("x", regex) == Entry("x", regex, is_regex=True)


@pytest.mark.parametrize("text", ["甲|乙", "十年[Live]", "a=b=c", "帝都=", "JDd{10}", ".+公司"])
def test_an_unclear_entry_is_asked_about(text):
    with pytest.raises(UserError, match="--literal.*--regex"):
        parse_entry("x", text)
    assert parse_entry("x", text, "literal").is_word and parse_entry("x", text, "regex").is_regex


@pytest.mark.parametrize("regex", [r"(?<=a)\d", r"a(?!b)", r"(a)\1", "a)(b", "[a", "a{1001}"])
def test_a_regex_that_re2_cannot_run_is_refused(regex):
    with pytest.raises(UserError, match=f"RE2.*{re.escape(regex)}"):
        runnable(regex)


@pytest.fixture(scope="module")
def matches():
    listed = RegexList()
    for number, regex in enumerate(REGEXES):
        listed.add(number, regex)
    regexes = Regexes(listed, 4096)

    @tf.function(input_signature=[tf.TensorSpec([None], tf.string)], autograph=False)
    def run(texts):
        tokens = TOKENIZER(texts)
        empty = tf.fill([*tf.unstack(tf.shape(tokens.starts)), LONGEST_ENTRY], "")
        return tokens, regexes(texts, tokens, empty)

    def found(text):
        tokens, listings = run([text, "JD123 好"])
        starts, ends, listings = (t.numpy()[0] for t in (tokens.starts, tokens.ends, listings))
        runs = zip(*listings.nonzero(), strict=True)
        return {(int(n), starts[i], ends[i + k]) for i, k in runs for n in listings[i, k].split()}

    return found


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from(["JD", "123", "1", "-", "一", "乙", "甲\t", " ", "𠮷"]), max_size=9)
)
def test_matches_agree_with_pythons(matches, parts):
    text = "".join(parts)
    inner = {at for at in range(1, len(text)) if re.fullmatch("[JD0-9]{2}", text[at - 1 : at + 1])}
    assert matches(text) == {
        (number, *match.span())
        for number, regex in enumerate(REGEXES)
        for match in re.finditer(regex, text)
        if match[0] and inner.isdisjoint(match.span())
    }


def test_a_regex_reads_wide_letters_and_past_invisible_ones(matches):
    assert matches("\x01查ＪＤ２３４或JD234\u200b，jd234".encode() + b"\xff") == {
        (0, 2, 7),
        (0, 8, 14),
    }


def test_a_run_that_is_listed_twice_has_one_mark():
    listings = tf.constant([[["2 5 2"] + [""] * (LONGEST_ENTRY - 1)]])
    assert marks(listings, listings != "").numpy()[0, 0, :3].tolist() == [12, 24, 0]


def canonical(values, *currency):
    return [own.decode() for own in quantities(tf.constant(values), *currency).numpy()]


def test_the_documented_amounts_and_some_more():
    table = dict(
        re.findall(r"^\| `(\S+)` \| `(\S+)` \|$", PAGE.partition("| `canonical` |\n|-")[2], re.M)
    )
    assert len(table) > 8
    table |= {"十二块五毛八": "12.58", "三块零五": "3.05", "五毛": "0.5", "¥2,500.50": "2500.5"}
    table |= {text: text for text in ("3.10", "两三百", "三五个", "三月五号", "$5")}
    assert [own or text for own, text in zip(canonical([*table]), table, strict=True)] == [
        *table.values()
    ]


def test_only_the_usual_currency_is_left_out():
    dollars = usual_currency(["$5", "ten dollars", "3元"])
    values = ["$2,500", "two thousand dollars", "五十元"]
    assert canonical(values, dollars) == ["2500", "2000", "50元"]


def test_varied_amounts_are_amounts_and_codes_stay():
    draw = random.Random(0)
    varied = [other_number("812块", True, draw) for _ in range(300)]
    assert all(re.fullmatch(r"\d+(\.\d+)?", own) for own in canonical(varied))
    assert all(any(sign in own for own in varied) for sign in "两万k,.")
    assert other_number("13800138000", True, draw) is other_number("838 am", False, draw) is None


def test_the_documented_date_recipe():
    for library in "jionlp", "dateparser":
        pytest.importorskip(library)
    (recipe,), names = re.findall("```python\n(.*?)```", PAGE, re.DOTALL), {}
    exec(recipe, names)
    # In Shanghai it is already Wednesday the 6th.
    sent = datetime(2027, 1, 5, 20, tzinfo=UTC)
    days = {
        "明天": (1, 7),
        "下周一": (1, 11),
        "三月五号": (3, 5),
        "三天后": (1, 9),
        "tomorrow": (1, 7),
    }
    for text, day in days.items():
        assert names["day_of"](text, sent) == date(2027, *day)
    assert names["day_of"]("明天", sent, "Europe/London") == date(2027, 1, 6)
    assert [names["day_of"](text, sent) for text in ("改天", "someday", "三个小时")] == [None] * 3
