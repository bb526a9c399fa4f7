"""A pretrained BERT or ALBERT from KerasHub, as the first part of a model."""

import json
from pathlib import Path
from typing import Any

import keras
import numpy as np
from keras import ops

from tfshorttext.encoders.marks import mark_last_frozen, mark_pretrained
from tfshorttext.encoders.settings import EncoderSettings as EncoderSettings
from tfshorttext.errors import UserError
from tfshorttext.layers import ApplyMask, MaskedMeanPooling, TransformerStack
from tfshorttext.layers.transformer_stack import Pooling
from tfshorttext.text.pieces import WordPieces
from tfshorttext.text.settings import PieceSettings

DEFAULT_ENCODERS = {"zh": "google-bert/bert-base-chinese", "en": "google-bert/bert-base-uncased"}
SENTENCE_ENCODERS = {
    "zh": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "en": "sentence-transformers/all-MiniLM-L6-v2",
}

# What every model that fine-tunes an encoder trains with, unless its recipe says otherwise.
FINE_TUNING: dict[str, Any] = {
    "encoder": "auto",
    "epochs": 2,
    "min_steps": 150,
    "batch_size": 32,
    "learning_rate": 1e-3,
    "encoder_learning_rate": 1e-4,
    "frozen_share": 0.45,
}

_MULTILINGUAL = "sentencepiece.bpe.model"
_VOCABULARIES = (
    "vocab.txt",
    "spiece.model",
    _MULTILINGUAL,
    "assets/tokenizer/vocabulary.txt",
    "assets/tokenizer/vocabulary.spm",
)


class Encoder:
    """Call it on ids, with 0 as padding, to get masked token vectors. Weights load at the call."""

    def __init__(self, settings: EncoderSettings) -> None:
        from keras_hub.src.utils import preset_utils

        self.settings = settings
        name = settings.encoder
        folder = Path(name).expanduser()
        is_preset = "://" in name or name in preset_utils.BUILTIN_PRESETS
        self.preset = str(folder) if folder.is_dir() else name if is_preset else f"hf://{name}"
        try:
            self.config = json.loads(Path(self._file("config.json")).read_text("utf-8"))
            found = (f for f in _VOCABULARIES if preset_utils.check_file_exists(self.preset, f))
            self.vocabulary_file = Path(self._file(next(found, _VOCABULARIES[0])))
        except Exception as error:  # Each hub client has its own exceptions.
            raise self._unavailable(error) from error
        kind = self.config.get("model_type") or self.config.get("class_name")
        if kind not in ("bert", "albert", "BertBackbone", "AlbertBackbone"):
            raise UserError(f"The encoder {name} is of type {kind}. Choose a BERT or an ALBERT.")
        shape = self.config.get("config", self.config)
        self.depth = shape.get("num_hidden_layers") or shape["num_layers"]
        self.positions = shape.get("max_position_embeddings") or shape["max_sequence_length"]
        if settings.encoder_layers > self.depth:
            raise UserError(f"encoder_layers is too high: {name} has {self.depth} layers.")

    def word_pieces(self, settings: PieceSettings) -> WordPieces:
        # Room for two texts and their three markers.
        longest = (self.positions - 3) // 2
        if settings.max_length > longest:
            raise UserError(f"max_length must be at most {longest} with this encoder.")
        return WordPieces(self.vocabulary_file, settings.max_length, settings)

    def __call__(
        self, ids: keras.KerasTensor, separator: int | None = None, pooling: Pooling = None
    ) -> keras.KerasTensor:
        """With the id of `[SEP]` as `separator`, what follows the first one is a second segment.

        With `pooling`, there is one vector a text, as from `TransformerStack`.
        """
        backbone = self._load()
        blocks = _blocks(backbone)
        frozen = max(self.settings.frozen_layers, int(self.settings.frozen_share * len(blocks)))
        frozen = len(blocks) if self.settings.freeze_encoder else min(frozen, len(blocks) - 1)
        for index, layer in enumerate(backbone.layers):
            layer.trainable, layer.name = not frozen, f"pretrained_{index}_{layer.name}"
            mark_pretrained(layer)

        vectors = _embed(backbone, ids, separator)
        if frozen:
            vectors = self._stack(blocks[:frozen], vectors, ids, trainable=False)
            boundary = keras.layers.Identity()
            mark_last_frozen(boundary)
            vectors = boundary(vectors)
        if blocks[frozen:]:
            return self._stack(blocks[frozen:], vectors, ids, pooling=pooling)
        vectors = ApplyMask()([vectors, ops.not_equal(ids, 0)])
        return pool(vectors, pooling) if pooling else vectors

    def _stack(
        self,
        blocks: list[keras.Layer],
        vectors: keras.KerasTensor,
        ids: keras.KerasTensor,
        trainable: bool = True,
        pooling: Pooling = None,
    ) -> keras.KerasTensor:
        """Run a copy of KerasHub's blocks."""
        distinct = list(dict.fromkeys(blocks))
        stack = TransformerStack(
            [distinct.index(block) for block in blocks],
            blocks[0].num_heads,
            blocks[0].intermediate_dim,
            # KerasHub assumes GELU, but the larger Chinese ALBERTs were trained with ReLU.
            "relu" if self.config.get("hidden_act") == "relu" else "gelu",
            blocks[0].dropout,
            pooling,
            "zeros",
            trainable=trainable,
            name="pretrained_upper" if trainable else "pretrained_lower",
        )
        mark_pretrained(stack)
        vectors = stack(vectors, mask=ops.not_equal(ids, 0))
        stack.set_weights([weight for block in distinct for weight in _stack_weights(block)])
        return vectors

    def _file(self, name: str) -> str:
        from keras_hub.src.utils.preset_utils import get_file

        return get_file(self.preset, name)

    def _load(self) -> keras.Model:
        import keras_hub

        depth = self.settings.encoder_layers or self.depth
        try:
            backbone = keras_hub.models.Backbone.from_preset(
                self.preset, num_layers=depth, dtype=keras.config.dtype_policy().name
            )
        except Exception as error:
            raise self._unavailable(error) from error
        if self.vocabulary_file.name == _MULTILINGUAL:
            # This vocabulary starts a text with id 0 and pads with 1; our ids do the reverse.
            table = backbone.token_embedding.embeddings
            table.assign(ops.slice_update(table, (1, 0), table[:1]))
        return backbone

    def _unavailable(self, error: Exception) -> UserError:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        return UserError(
            f"The encoder {self.settings.encoder} could not be loaded: {cause}\n"
            "Give --encoder a folder with config.json, model.safetensors and vocab.txt, or another "
            f"name such as {' or '.join(DEFAULT_ENCODERS.values())}; set HF_ENDPOINT to a mirror; "
            "or choose the model `fast`, which needs no download."
        )


def pool(vectors: keras.KerasTensor, pooling: Pooling) -> keras.KerasTensor:
    return vectors[:, 0] if pooling == "first" else MaskedMeanPooling()(vectors)


def _blocks(backbone: keras.Model) -> list[keras.Layer]:
    """The transformer layers in the order of their calls; ALBERT repeats each group."""
    if not hasattr(backbone, "num_groups"):
        return list(backbone.transformer_layers)
    repeats = backbone.num_layers // backbone.num_groups
    return [block for group in backbone.transformer_layers for block in list(group) * repeats]


def _stack_weights(block: keras.Layer) -> list[np.ndarray]:
    """A KerasHub block's weights, in the order and shapes of a `TransformerStack` block's."""
    attention = block._self_attention_layer
    parts = attention.query_dense, attention.key_dense, attention.value_dense
    kernels, biases = zip(*(part.get_weights() for part in parts), strict=True)
    mix, mix_bias = attention.output_dense.get_weights()
    return [
        np.concatenate(kernels, axis=1).reshape(len(mix_bias), -1),
        np.concatenate(biases).ravel(),
        mix.reshape(-1, len(mix_bias)),
        mix_bias,
        *block._self_attention_layer_norm.get_weights(),
        *block._feedforward_intermediate_dense.get_weights(),
        *block._feedforward_output_dense.get_weights(),
        *block._feedforward_layer_norm.get_weights(),
    ]


def _embed(
    backbone: keras.Model, ids: keras.KerasTensor, separator: int | None
) -> keras.KerasTensor:
    segments = ops.zeros_like(ids)
    if separator is not None:
        ends = ops.cast(ops.equal(ids, separator), "int32")
        segments = ops.minimum(ops.cumsum(ends, axis=1) - ends, 1)
    tokens = backbone.token_embedding(ids)
    parts = tokens, backbone.position_embedding(tokens), backbone.segment_embedding(segments)
    vectors = backbone.embeddings_layer_norm(backbone.embeddings_add(parts))
    vectors = backbone.embeddings_dropout(vectors)
    is_albert = hasattr(backbone, "embeddings_projection")
    return backbone.embeddings_projection(vectors) if is_albert else vectors
