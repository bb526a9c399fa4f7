"""Sentence vectors from a pretrained encoder, which is not trained further."""

import logging
from collections.abc import Sequence

import numpy as np
from sklearn.preprocessing import normalize

from tfshorttext.errors import UserError
from tfshorttext.runtime import start_tensorflow
from tfshorttext.tasks.inspection.wording import LONGEST

log = logging.getLogger("tfshorttext")

# Chosen for speed. BERT's last three layers add nothing to a sentence's vector.
_BERT, _BERT_LAYERS = "google-bert/bert-base-chinese", 9
ENCODERS = {"zh": _BERT, "en": "sentence-transformers/all-MiniLM-L12-v2"}
# `auto` uses no encoder beyond this many characters, and reads more Chinese with fewer layers.
# Either way it takes about a minute on one core at most.
_AUTO_CHARACTERS, _CHARACTERS_TIMES_LAYERS = {"zh": 210_000, "en": 800_000}, 630_000


def meanings(
    texts: Sequence[str], encoder: str, language: str
) -> tuple[np.ndarray | None, str | None]:
    """Centred unit vectors and their encoder's name. `encoder` may be `auto` or `none`."""
    if encoder == "none":
        return None, None
    distinct, places = np.unique(
        np.array([t[:LONGEST] for t in texts], object), return_inverse=True
    )
    name = ENCODERS[language] if encoder == "auto" else encoder
    size, layers = sum(map(len, distinct)), _BERT_LAYERS if name == _BERT else 0
    if encoder == "auto":
        layers = min(layers, _CHARACTERS_TIMES_LAYERS // size)
    if encoder == "auto" and size > _AUTO_CHARACTERS[language]:
        log.info(f"Judging by wording alone, to be quick. --encoder {name} may find more.")
        return None, None
    log.info(f"Reading {len(distinct):,} texts with {name}. --encoder none is quicker.")
    try:
        vectors = encode(distinct.tolist(), name, layers)
    except UserError as error:
        if encoder != "auto":
            raise
        log.warning(f"{str(error).splitlines()[0]} Judging by wording alone, which finds less.")
        return None, None
    return normalize(vectors - vectors.mean(axis=0))[places], name


def encode(texts: list[str], name: str, layers: int) -> np.ndarray:
    """[texts, width]. `layers` is how many of the encoder's to use, or 0 for all."""
    start_tensorflow()
    from tfshorttext.models.encoder import Encoder, EncoderSettings
    from tfshorttext.models.linear_classifier import build_reader
    from tfshorttext.text.settings import PieceSettings
    from tfshorttext.training.inference import infer
    from tfshorttext.training.table import Table

    encoder = Encoder(EncoderSettings(encoder=name, encoder_layers=layers, freeze_encoder=True))
    pieces = encoder.word_pieces(PieceSettings())
    table = Table.of(lambda text: {"ids": pieces(text)[0]}, texts)
    return infer(build_reader(encoder), table)["vector"]
