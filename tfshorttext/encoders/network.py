"""Build Keras layers that hold a checkpoint's weights."""

from collections.abc import Sequence

import keras
import numpy as np
from keras import KerasTensor, layers, ops

from tfshorttext.encoders.families import Bert
from tfshorttext.encoders.marks import mark_pretrained
from tfshorttext.errors import UserError
from tfshorttext.layers.transformer_stack import Pooling, TransformerStack
from tfshorttext.text.subwords.files import PieceFile


def embed(
    family: Bert, vocabulary: PieceFile, ids: KerasTensor, separator: int | None, trainable: bool
) -> KerasTensor:
    """Each piece's vector before the first block."""

    def loaded(layer: keras.Layer, inputs: KerasTensor, weights: list[np.ndarray]) -> KerasTensor:
        layer.trainable = trainable
        mark_pretrained(layer)
        outputs = layer(inputs)
        layer.set_weights(weights)
        return outputs

    def rows(table: np.ndarray, numbers: KerasTensor, name: str) -> KerasTensor:
        return loaded(layers.Embedding(*table.shape, "zeros", name=name), numbers, [table])

    pieces, padding = family.pieces(), vocabulary.markers.padding
    if vocabulary.size > len(pieces):
        raise UserError(
            f"its vocabulary has {vocabulary.size:,} pieces for {len(pieces):,} vectors"
        )
    # `WordPieces` makes the same trade, so that padding is 0.
    pieces[[0, padding]] = pieces[[padding, 0]]
    vectors = rows(pieces, ids, "pretrained_pieces")
    places = ops.cumsum(ops.ones_like(ids), axis=1) - 1
    vectors += rows(family.positions(), places, "pretrained_positions")
    if (segments := family.segments()) is not None:
        numbers = ops.zeros_like(ids)
        if separator is not None:
            ends = ops.cast(ops.equal(ids, separator), "int32")
            numbers = ops.minimum(ops.cumsum(ends, axis=1) - ends, len(segments) - 1)
        vectors += rows(segments, numbers, "pretrained_segments")
    norm = layers.LayerNormalization(epsilon=family.epsilon, name="pretrained_norm")
    vectors = layers.Dropout(family.dropout)(loaded(norm, vectors, family.embedding_norm()))
    if not family.projection:
        return vectors
    weights = family.tensors.layer(family.projection)
    return loaded(layers.Dense(len(weights[1]), name="pretrained_projection"), vectors, weights)


def transform(
    family: Bert,
    blocks: Sequence[str],
    vectors: KerasTensor,
    ids: KerasTensor,
    trainable: bool,
    pooling: Pooling = None,
) -> KerasTensor:
    """Run the named blocks in turn."""
    distinct = list(dict.fromkeys(blocks))
    stack = TransformerStack(
        [distinct.index(block) for block in blocks],
        family.heads,
        len(family.tensors[f"{blocks[0]}.{family.parts[5]}.bias"]),
        family.activation,
        family.dropout,
        pooling,
        "zeros",
        epsilon=family.epsilon,
        distance_scores=bool(family.distances),
        trainable=trainable,
        name="pretrained_upper" if trainable else "pretrained_lower",
    )
    mark_pretrained(stack)
    vectors = stack(vectors, mask=ops.not_equal(ids, 0))
    for name, block in zip(distinct, stack.blocks, strict=True):
        block.set_weights(family.block(name))
    if family.distances:
        stack.by_distance.assign(family.tensors[family.distances])
    return vectors
