"""Lexicons of places and dates that owe nothing to a data set, as the slots paper's do.

The English lists are model-written. The Chinese ones are word classes of jieba's dictionary.
"""

import calendar

from tfshorttext.data.examples import Entry
from tfshorttext.text.segmenter import jieba_columns

_CITIES = """albuquerque, anchorage, atlanta, austin, baltimore, birmingham, boston, buffalo,
calgary, charlotte, chicago, cincinnati, cleveland, columbus, dallas, denver, detroit, el paso,
fort worth, fresno, hartford, honolulu, houston, indianapolis, jacksonville, kansas city, las vegas,
long beach, los angeles, louisville, memphis, miami, milwaukee, minneapolis, montreal, nashville,
new orleans, new york, new york city, newark, norfolk, oakland, oklahoma city, omaha, orlando,
ottawa, philadelphia, phoenix, pittsburgh, portland, raleigh, richmond, sacramento, salt lake city,
san antonio, san diego, san francisco, san jose, seattle, st. louis, st. paul, st. petersburg,
tampa, toronto, tucson, tulsa, vancouver, washington"""
_FIRST_NINE = "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth"
_LATER_DAYS = """tenth, eleventh, twelfth, thirteenth, fourteenth, fifteenth, sixteenth,
seventeenth, eighteenth, nineteenth, twentieth, thirtieth, thirty first"""
_ENGLISH = {
    "cities": _CITIES.split(","),
    "weekdays": list(calendar.day_name),
    "months": calendar.month_name[1:],
    "days": [
        *f"{_FIRST_NINE}, {_LATER_DAYS}".split(","),
        *(f"twenty {day}" for day in _FIRST_NINE.split(", ")),
    ],
}
_JIEBA_CLASSES = {"ns": "places", "t": "times"}


def fixed_entries(language: str) -> list[Entry]:
    if language == "en":
        return [Entry(name, word.strip()) for name, words in _ENGLISH.items() for word in words]
    words, _, tags = jieba_columns()
    tagged = zip(words, tags, strict=True)
    return [Entry(_JIEBA_CLASSES[tag], word) for word, tag in tagged if tag in _JIEBA_CLASSES]
