"""What one multi-label answer says of each label, and how sure it is as a whole."""

from collections.abc import Mapping
from typing import Any

from tfshorttext.data.levels import with_ancestors


def scores_by_label(answer: Mapping[str, Any]) -> dict[str, float]:
    """The scores of the labels that were given, and of the likeliest others."""
    names = [*answer["labels"], *answer["top_labels"]]
    return dict(zip(names, [*answer["scores"], *answer["top_scores"]], strict=True))


def set_confidence(answer: Mapping[str, Any]) -> float:
    """A set of labels is as sure as its least sure choice, for a label or against one."""
    given = with_ancestors(answer["labels"])
    return min(s if name in given else 1 - s for name, s in scores_by_label(answer).items())
