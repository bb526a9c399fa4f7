"""The tutorial's commands and code, run in the order that a reader meets them."""

import re

from manual_pages import examples


def test_the_tutorial_ends_with_a_better_model(reader):
    printed = reader.follow(examples("docs/tutorial.md"))
    assert "nearest rows" in printed["tfshorttext predict"]
    assert (
        int(re.search(r"(\d+) of those are likelier wrong", printed["tfshorttext audit"])[1]) >= 5
    )
    assert printed["tfshorttext suggest"].count("险") >= 5
    assert "The new model is better" in printed["tfshorttext compare"]
