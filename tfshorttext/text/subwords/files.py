"""Read a vocabulary from whichever file a checkpoint has."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import tensorflow_text

from tfshorttext.errors import UserError
from tfshorttext.text.subwords.sentencepiece_model import byte_pair_model, unigram_model

# The first of these that a checkpoint has is read.
VOCABULARY_FILES = (
    "vocab.txt",
    "spiece.model",
    "sentencepiece.bpe.model",
    "vocab.json",
    "tokenizer.json",
)
OPTIONS_FILE, MERGES_FILE = "tokenizer_config.json", "merges.txt"

_MARKER_NAMES = ("[PAD]", "<pad>"), ("[CLS]", "<s>"), ("[SEP]", "</s>"), ("[UNK]", "<unk>")


class Markers(NamedTuple):
    """The checkpoint's own ids for the pieces that are not text."""

    padding: int
    first: int
    separator: int
    unknown: int


@dataclass(frozen=True)
class PieceFile:
    kind: Literal["wordpiece", "sentencepiece", "byte pairs"]
    # The pieces in the order of their ids for WordPiece, and otherwise a SentencePiece model.
    content: Any
    markers: Markers
    fold_case: bool = False
    fold_accents: bool = False
    # Whether each id is 1 more than SentencePiece's, as XLM-R's are.
    shifted: bool = False
    # Whether a text's first word is read as if a space came before it.
    leading_space: bool = False
    # Whether two quote marks in a row are read as a double one, as ALBERT reads them.
    joins_quotes: bool = False

    @property
    def size(self) -> int:
        if self.kind == "wordpiece":
            return len(self.content)
        pieces = tensorflow_text.SentencepieceTokenizer(self.content).vocab_size()
        return int(pieces) + self.shifted

    @property
    def pieces(self) -> list[str]:
        if self.kind == "wordpiece":
            return self.content
        tokenizer = tensorflow_text.SentencepieceTokenizer(self.content)
        named = tokenizer.id_to_string(list(range(self.size - self.shifted))).numpy()
        return [piece.decode(errors="replace") for piece in named]


def read_piece_file(path: Path) -> PieceFile:
    """The tokenizer's options, and RoBERTa's merges, are read from beside `path`."""
    beside = path.with_name(OPTIONS_FILE)
    options = json.loads(beside.read_bytes()) if beside.exists() else {}
    if path.suffix == ".txt":
        return _word_pieces(_lines(path), options)
    if path.name == "tokenizer.json":
        return _whole_tokenizer(json.loads(path.read_bytes()), options)
    if path.suffix == ".json":
        merges = [
            line for line in _lines(path.with_name(MERGES_FILE)) if not line.startswith("#version")
        ]
        return _byte_pairs(json.loads(path.read_bytes()), merges, options)
    model = path.read_bytes()
    if path.name.endswith(".bpe.model"):
        return PieceFile("sentencepiece", model, Markers(1, 0, 2, 3), shifted=True)
    ids = tensorflow_text.SentencepieceTokenizer(model).string_to_id(["[CLS]", "[SEP]", "<unk>"])
    folds = options.get("do_lower_case", True), not options.get("keep_accents", False)
    return PieceFile("sentencepiece", model, Markers(0, *map(int, ids)), *folds, joins_quotes=True)


def _word_pieces(pieces: list[str], options: dict[str, Any]) -> PieceFile:
    ids = {piece: index for index, piece in enumerate(pieces)}
    # As in Transformers, the last of a repeated line counts. No word has a space in it.
    pieces = [p if p and ids[p] == index else f" {index}" for index, p in enumerate(pieces)]
    # bert-base-chinese claims to be cased, but has no capitals: `A股` would be unknown.
    fold_case = bool(options.get("do_lower_case")) or "A" not in ids
    accents = options.get("strip_accents")
    fold_accents = fold_case if accents is None else accents
    return PieceFile("wordpiece", pieces, _markers(ids), fold_case, fold_accents)


def _byte_pairs(ids: dict[str, int], merges: list[str], options: dict[str, Any]) -> PieceFile:
    markers = _markers(ids)
    model = byte_pair_model(_in_order(ids), merges, markers.unknown)
    leading_space = bool(options.get("add_prefix_space"))
    return PieceFile("byte pairs", model, markers, leading_space=leading_space)


def _whole_tokenizer(tokenizer: dict[str, Any], options: dict[str, Any]) -> PieceFile:
    """`tokenizer.json`, which is all that recent versions of Transformers save."""
    model, normalizer = tokenizer["model"], tokenizer.get("normalizer") or {}
    vocabulary = model["vocab"]
    if "merges" in model:
        if (tokenizer.get("pre_tokenizer") or {}).get("type") != "ByteLevel":
            raise UserError("its tokenizer merges pairs of characters, not of bytes as RoBERTa's")
        merges = [pair if isinstance(pair, str) else " ".join(pair) for pair in model["merges"]]
        return _byte_pairs(vocabulary, merges, options)
    if isinstance(vocabulary, dict):
        stated = {"do_lower_case": normalizer.get("lowercase")}
        return _word_pieces(_in_order(vocabulary), normalizer | stated | options)
    steps = {step.get("type"): step for step in normalizer.get("normalizers", [normalizer])}
    markers = _markers({piece: index for index, (piece, _) in enumerate(vocabulary)})
    rules = steps.get("Precompiled", {}).get("precompiled_charsmap") or ""
    content = unigram_model(vocabulary, markers, markers.unknown, rules)
    folds = "Lowercase" in steps, "StripAccents" in steps
    joins_quotes = "``" in json.dumps(normalizer)
    return PieceFile("sentencepiece", content, markers, *folds, joins_quotes=joins_quotes)


def _markers(ids: dict[str, int]) -> Markers:
    found = [next((ids[name] for name in names if name in ids), -1) for names in _MARKER_NAMES]
    if ids.get("<s>") == 0:
        # MPNet's vocabulary also has BERT's markers, of which it uses only [UNK].
        found[:3] = (ids.get(name, -1) for name in ("<pad>", "<s>", "</s>"))
    if -1 in found:
        raise UserError(f"its vocabulary has no {' or '.join(_MARKER_NAMES[found.index(-1)])}")
    return Markers(*found)


def _in_order(ids: dict[str, int]) -> list[str]:
    """An id that no piece has gets a piece that no text has."""
    pieces = {index: piece for piece, index in ids.items()}
    return [pieces.get(index, f" {index}") for index in range(max(pieces) + 1)]


def _lines(path: Path) -> list[str]:
    # `splitlines` would also cut at U+2028, which is a piece of bert-base-chinese.
    return path.read_text("utf-8-sig").rstrip("\n").split("\n")
