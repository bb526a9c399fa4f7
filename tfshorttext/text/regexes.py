"""Regexes that the graph reads from an asset file. A match counts as a word of their lexicon."""

import re
from pathlib import Path

import tensorflow as tf

from tfshorttext.errors import UserError
from tfshorttext.text.assets import asset_table, read_rows, write_rows
from tfshorttext.text.branches import seldom
from tfshorttext.text.lexicon import listing, token_runs
from tfshorttext.text.tokens import Tokens

ASSET = "regexes.tsv"
# Each request compiles and runs every one of them.
MOST_REGEXES, LONGEST_REGEX = 200, 10_000

_MARK = 1
# A token's end includes the invisible characters after it, so a match's end must too.
_INVISIBLE = r"[\x{200b}-\x{200f}\x{202a}-\x{202e}\x{2060}\x{fe0f}\x{feff}]*"
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\U([0-9a-fA-F]{8})|\\.|[\x00-\x1f]")
_WIDE_FIRST, _WIDE_LAST, _WIDENING = 0xFF01, 0xFF5E, 0xFEE0


class RegexList:
    """A line of its file, after the header, is lexicon numbers and a regex."""

    def __init__(self) -> None:
        self.numbers: dict[str, frozenset[int]] = {}

    def add(self, number: int, regex: str) -> bool:
        """List a regex in one lexicon, and return whether that did not have it."""
        regex = runnable(regex)
        if regex not in self.numbers and len(self.numbers) >= MOST_REGEXES:
            raise UserError(f"A model holds at most {MOST_REGEXES} regexes. Join some with |.")
        before = self.numbers.get(regex, frozenset())
        self.numbers[regex] = before | {number}
        return number not in before

    def read(self, path: Path) -> None:
        for numbers, regex in read_rows(path)[1:]:
            self.numbers[regex] = frozenset(map(int, numbers.split()))

    def write(self, path: Path) -> None:
        rows = [(listing(numbers), regex) for regex, numbers in self.numbers.items()]
        write_rows(path, [("lexicons", "regex"), *rows])


def runnable(regex: str) -> str:
    """The regex on one line, with Python's escapes spelt as RE2's. Refuses what RE2 cannot run."""
    if len(regex) > LONGEST_REGEX:
        raise UserError(
            f"A regex has at most {LONGEST_REGEX:,} characters. List its words instead."
        )
    spelt = _ESCAPE.sub(_respelt, regex)
    try:
        for form in (spelt, f"(?:{spelt}){_INVISIBLE}"):
            tf.raw_ops.RegexReplace(input="", pattern=form, rewrite="")
    except tf.errors.InvalidArgumentError as error:
        cause = error.message.rpartition(", error: ")[2].partition(" [Op:")[0]
        raise UserError(
            f"RE2, which runs regexes in an export, cannot run {regex[:200]} ({cause[:200]}). "
            "It has no lookahead, lookbehind or backreferences, and repeats 1,000 times at most."
        ) from None
    return spelt


def _respelt(escape: re.Match[str]) -> str:
    if code := escape[1] or escape[2]:
        return rf"\x{{{code}}}"
    if escape[0][-1] < " ":
        return rf"\x{{{ord(escape[0][-1]):x}}}"
    return r"\z" if escape[0] == r"\Z" else escape[0]


class Regexes(tf.Module):
    def __init__(self, regexes: RegexList, max_bytes: int) -> None:
        super().__init__()
        self.max_bytes = max_bytes
        index = tf.lookup.TextFileIndex
        self.lines = asset_table(self, ASSET, regexes.write, index.LINE_NUMBER, index.WHOLE_LINE)

    def __call__(self, text: tf.Tensor, tokens: Tokens, listings: tf.Tensor) -> tf.Tensor:
        """`listings`, as `Lexicons` gives them, with the runs of whole tokens that match."""
        count = self.lines.size()

        def with_matches() -> tf.Tensor:
            forms = self._forms(text)

            def step(line: tf.Tensor, found: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
                fields = tf.raw_ops.StringSplitV2(input=self.lines.lookup(line[None]), sep="\t")[1]
                _, cells = token_runs(tokens, *_matches(forms, fields[1]))
                more = tf.strings.strip(tf.gather_nd(found, cells) + " " + fields[0])
                return line + 1, tf.tensor_scatter_nd_update(found, cells, more)

            first = tf.ones_like(count)
            return tf.while_loop(lambda line, _: line < count, step, (first, listings))[1]

        return seldom(count > 1, with_matches, listings)

    def _forms(self, text: tf.Tensor) -> tf.Tensor:
        """[batch, 2]: each text as written, and with full-width ASCII made narrow."""
        splits, codes = tf.raw_ops.UnicodeDecode(
            input=tf.strings.substr(text, 0, self.max_bytes), input_encoding="UTF-8"
        )
        codes = tf.where(codes == _MARK, _MARK + 1, codes)
        narrow = tf.where((codes >= _WIDE_FIRST) & (codes <= _WIDE_LAST), codes - _WIDENING, codes)
        forms = [
            tf.raw_ops.UnicodeEncode(input_values=own, input_splits=splits, output_encoding="UTF-8")
            for own in (codes, narrow)
        ]
        return tf.stack(forms, axis=1)


def _matches(forms: tf.Tensor, regex: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """[batch, matches] starts and ends, among which padding is empty."""
    mark = chr(_MARK)
    marked = tf.raw_ops.RegexReplace(
        input=tf.reshape(forms, [-1]),
        pattern="(?:" + regex + f"){_INVISIBLE}",
        rewrite=rf"{mark}\0{mark}",
    )
    cells, pieces, shape = tf.raw_ops.StringSplitV2(input=marked, sep=mark)
    sizes = tf.scatter_nd(cells, tf.strings.length(pieces, "UTF8_CHAR"), shape)
    ends = tf.cumsum(sizes, axis=1)
    by_text = [tf.shape(forms)[0], tf.shape(sizes)[1] // 2 * 2]
    return tf.reshape((ends - sizes)[:, 1::2], by_text), tf.reshape(ends[:, 1::2], by_text)
