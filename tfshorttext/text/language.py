"""Whether data is Chinese or English."""

from tfshorttext.data.examples import Examples
from tfshorttext.text.characters import is_han


def language_of(examples: Examples) -> str:
    """A Chinese encoder reads some English, but an English one reads almost no Chinese."""
    sample = examples.rows[:: max(len(examples) // 1000, 1)]
    chinese = sum(any(map(is_han, row.text[:200])) for row in sample) > len(sample) / 10
    return "zh" if chinese else "en"
