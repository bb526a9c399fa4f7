"""Write a vocabulary as a SentencePiece model, so that an op that TF Serving has can run it.

The field numbers are those of SentencePiece's `sentencepiece_model.proto`.
"""

import base64
import struct
from collections.abc import Collection, Iterable, Sequence

_NORMAL, _UNKNOWN, _CONTROL = 1, 2, 3
_UNIGRAM, _BYTE_PAIRS = 1, 2
# A normaliser's table that changes nothing: a trie of 1,024 bytes with only a root, and an empty
# string. With no table at all, SentencePiece would print a notice at every load.
_NO_RULES = struct.pack("<II1020xx", 1024, 1 << 10)


def unigram_model(
    scored: Sequence[tuple[str, float]], markers: Collection[int], unknown: int, rules: str
) -> bytes:
    """`rules` is the normaliser's table in base64, as `tokenizer.json` has it."""
    pieces = (
        (piece, score, _UNKNOWN if index == unknown else _CONTROL if index in markers else _NORMAL)
        for index, (piece, score) in enumerate(scored)
    )
    return _model(pieces, _UNIGRAM, _field(2, base64.b64decode(rules) or _NO_RULES))


def byte_pair_model(vocabulary: Sequence[str], merges: Sequence[str], unknown: int) -> bytes:
    """SentencePiece makes the merge with the highest score first, so a score is minus a rank."""
    ranks = {merge.replace(" ", ""): rank for rank, merge in reversed(list(enumerate(merges)))}

    def kind(index: int, piece: str) -> int:
        if index == unknown:
            return _UNKNOWN
        return _NORMAL if len(piece) == 1 or piece in ranks else _CONTROL

    pieces = ((piece, -ranks.get(piece, 0), kind(i, piece)) for i, piece in enumerate(vocabulary))
    no_leading_space = _number(3, 0)
    return _model(pieces, _BYTE_PAIRS, _field(2, _NO_RULES) + no_leading_space)


def without_normaliser(model: bytes) -> bytes:
    """A field that is written again replaces the first."""
    return model + _field(3, _field(2, _NO_RULES))


def _model(pieces: Iterable[tuple[str, float, int]], algorithm: int, normaliser: bytes) -> bytes:
    # 0x15 and 0x18 introduce a piece's score and its type.
    entries = (
        _field(1, _field(1, piece.encode()) + struct.pack("<BfBB", 0x15, score, 0x18, kind))
        for piece, score, kind in pieces
    )
    return b"".join(entries) + _field(2, _number(3, algorithm)) + _field(3, normaliser)


def _field(number: int, content: bytes) -> bytes:
    header, size = [number << 3 | 2], len(content)
    while size > 0x7F:
        header.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes([*header, size]) + content


def _number(number: int, small_value: int) -> bytes:
    return bytes([number << 3, small_value])
