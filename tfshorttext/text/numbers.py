"""Write every number in a text in plain digits, so that numbers can be compared by value.

`两千五`, `2.5k`, `2,500` and `two thousand five hundred` all become `2500`.
"""

import tensorflow as tf

_NUMERALS = "０零〇 １一壹幺 ２二两兩贰貳 ３三叁參 ４四肆 ５五伍 ６六陆陸 ７七柒 ８八捌 ９九玖"
_DIGITS = {form: str(value) for value, forms in enumerate(_NUMERALS.split()) for form in forms}
_DIGITS |= {"点": ".", "點": ".", "．": ".", ",": ""}
_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {word: value for value, word in enumerate(f"zero|{_ONES}|{_TEENS}".split("|"))}
_VALUES |= {word: 10 * place for place, word in enumerate(_TENS.split("|"), start=2)}
_POWERS = {
    word: power
    for power, words in {
        1: "十 拾",
        2: "百 佰 hundred",
        3: "千 仟 k thousand",
        4: "万 萬 w",
        6: "million",
        8: "亿 億",
        9: "billion",
    }.items()
    for word in words.split()
}

_HAN = "[零〇一壹幺二两兩贰貳三叁參四肆五伍六陆陸七柒八捌九玖]"
_UNIT = "[十拾百佰千仟万萬亿億]"
_FIGURE = "[0-9０-９]"
_FIGURES = rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}})+\b|{_FIGURE}+)(?:[.．]{_FIGURE}+)?"
_BELOW_100 = rf"(?:(?:{_TENS})(?:[ -](?:{_ONES}))?|zero|{_ONES}|{_TEENS})\b"
_SCALE = r"(?:hundred|thousand|million|billion)\b"
_MEASURE = (
    "[个個位名人口件张張次回遍笔筆期天日号號周週月年岁歲时時点點分秒元块塊毛角折倍成斤克吨米里升度"
    "份杯瓶盒包袋箱台部辆本条套间間晚夜层楼级档类星片粒颗支只双门节课页站单座室]"
    "|小[时時]|公[斤里分]|星期|礼拜|工作日|美元|厘米|毫[升克米]"
)
# Numerals that count nothing, dotted versions and addresses, and ranges such as 三四天.
_IDIOM = (
    "[这那哪]一[个些点]|(?:星期|礼拜)[一二三四五六]|一点[点儿都也]|[有快慢多少大小好]一点"
    rf"|十分[^钟鐘之]|三星|{_FIGURE}+(?:\.{_FIGURE}+){{2,}}"
    r"|(?:一两|两三|三四|四五|五六|七八)[个天次年周]"
)
_NUMBER = "|".join(
    [
        rf"\b(?:a|{_BELOW_100})(?: {_SCALE}(?:(?: and)? {_BELOW_100})?){{1,6}}|\b{_BELOW_100}",
        rf"{_FIGURES}(?: {_SCALE}|[kw]\b)",
        # 三点五 is a fraction, but 三点五十 is a time, which `_CLOCK` has split by now.
        rf"(?:{_HAN}|十){{1,3}}[点點]{_HAN}{{1,6}}[万萬亿億]?",
        rf"(?:(?:{_FIGURES}|{_HAN}){_UNIT}|[十拾])(?:{_HAN}|{_UNIT}){{0,20}}",
        rf"{_HAN}{{3,}}|^{_HAN}$|{_FIGURES}",
    ]
)
_MIXED = rf"(?:{_FIGURES}{_UNIT}{{1,2}}){{1,4}}{_FIGURE}{{1,4}}{_UNIT}?"
_CLOCK = rf"([点點])({_HAN}?十|{_HAN}{{1,2}}[分刻])"
# Marks each number's ends. A single numeral is a number only beside a word that counts.
_MARK, _BREAK = "\x01", "\x02"
_FIND = f"(?i)({_IDIOM})|(第)({_NUMBER}|{_HAN})|({_MIXED}|{_NUMBER})|({_HAN})({_MEASURE})"
_MARKED = rf"\1\2{_MARK}\3\4\5{_MARK}\6"


def in_digits(texts: tf.Tensor) -> tf.Tensor:
    """`texts`, a string tensor of any shape, with each number rewritten and all else unchanged.

    Digits that need no arithmetic stay exact at any length, with their leading zeros.
    """
    flat = tf.strings.regex_replace(tf.reshape(texts, [-1]), f"[{_MARK}{_BREAK}]", "")
    flat = tf.strings.regex_replace(flat, _CLOCK, rf"\1{_BREAK}\2")
    rows, places, pieces = _split(tf.strings.regex_replace(flat, _FIND, _MARKED), _MARK)
    at = tf.where(places % 2 == 1)
    pieces = tf.tensor_scatter_nd_update(pieces, at, _rewritten(tf.gather_nd(pieces, at)))
    joined = tf.strings.unsorted_segment_join(pieces, rows, tf.size(flat))
    return tf.reshape(tf.strings.regex_replace(joined, _BREAK, ""), tf.shape(texts))


def _rewritten(numbers: tf.Tensor) -> tf.Tensor:
    spaced = tf.strings.regex_replace(tf.strings.lower(numbers), "[a-z]+|[0-9]+|.", rf"\0{_MARK}")
    rows, _, symbols = _split(spaced, _MARK)
    symbols = _look_up(symbols, _DIGITS, symbols)
    plain = tf.strings.unsorted_segment_join(symbols, rows, tf.size(numbers))
    is_plain = tf.strings.regex_full_match(plain, "[0-9.]*")
    computed = tf.strings.as_string(_value(tf.where(is_plain, "", plain)), precision=4)
    digits = tf.where(is_plain, plain, computed)
    return tf.strings.regex_replace(digits, r"(\.[0-9]*[1-9])0+$|\.0+$", r"\1")


def _value(numbers: tf.Tensor) -> tf.Tensor:
    """The value of figures and number words with their units, such as `2千5` or `two hundred`."""
    # A lone last figure counts in the next unit down, and a unit with no figure counts once.
    for unit, lower in ("百佰", "十"), ("千仟", "百"), ("万萬", "千"), ("亿億", "千万"):
        numbers = tf.strings.regex_replace(numbers, f"[{unit}][1-9]$", rf"\0{lower}")
    numbers = tf.strings.regex_replace(numbers, r"(^|[百佰千仟万萬]0?)([十拾])|^a ", r"\1 1 \2")
    numbers = tf.strings.regex_replace(numbers, "[a-z]+|[0-9.]+|[^ ]", r" \0 ")
    atoms = tf.strings.split(numbers).to_tensor("")
    is_figure = tf.strings.regex_full_match(atoms, r"[0-9]+(\.[0-9]+)?")
    figures = tf.strings.to_number(tf.where(is_figure, atoms, "0"), tf.float64)
    values = figures + tf.cast(_look_up(atoms, _VALUES, 0), tf.float64)
    powers = _look_up(atoms, _POWERS, 0)

    # A unit multiplies everything back to the last unit that is at least as large.
    places = tf.range(tf.shape(atoms)[1])
    before = places[:, None] < places
    stops = before & (powers[:, :, None] >= powers[:, None])
    reached = before & (tf.cumsum(tf.cast(stops, tf.int32), axis=1, reverse=True) == 0)
    scales = tf.reduce_sum(tf.where(reached, powers[:, None], 0), axis=2)
    return tf.reduce_sum(values * 10 ** tf.cast(scales, tf.float64), axis=1)


def _split(texts: tf.Tensor, separator: str) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
    """Each piece's row, its place in the row, and its text."""
    cells, pieces, _ = tf.raw_ops.StringSplitV2(input=texts, sep=separator)
    return cells[:, 0], cells[:, 1], pieces


def _look_up(keys: tf.Tensor, table: dict, default: tf.Tensor | int) -> tf.Tensor:
    """A search of constants, which unlike a hash table leaves the caller nothing to track."""
    found = tf.equal(keys[..., None], list(table))
    values = tf.gather(list(table.values()), tf.argmax(tf.cast(found, tf.int32), axis=-1))
    return tf.where(tf.reduce_any(found, axis=-1), values, default)
