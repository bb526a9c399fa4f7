"""Tiny sizes with which any registered model can be built."""

from tfshorttext.models.pairs import PairSizes
from tfshorttext.models.parts import ClassifierSizes
from tfshorttext.models.tagger_parts import TaggerSizes


def sizes_for(entry, encoder):
    if entry.task == "similarity":
        return PairSizes(9, encoder=encoder, separator=3)
    if entry.task == "slots":
        return TaggerSizes(("city", "date"), 9, 9, 9, 9, 9, 2, 9, encoder=encoder)
    return ClassifierSizes(3, 9, ngrams=9, encoder=encoder)
