"""A label's name says something of its messages."""

import re

from tfshorttext.data.examples import Example, is_out_of_scope
from tfshorttext.text.characters import is_han


def names_as_examples(labels: list[str], language: str) -> list[Example]:
    """The labels whose names are words of the data's language, each as an example of itself."""
    spaced = (re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", label).strip() for label in labels)
    return [
        Example(text.lower(), label)
        for text, label in zip(spaced, labels, strict=True)
        if not is_out_of_scope(label)
        and (any(map(is_han, text)) if language == "zh" else re.search("[A-Za-z]{3}", text))
    ]
