"""KerasHub's BERT and ALBERT presets. KerasHub is an extra, which only a preset imports."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import keras
import numpy as np

from tfshorttext.encoders.families import Albert, Bert
from tfshorttext.encoders.tensors import Tensors
from tfshorttext.errors import UserError, require_extra
from tfshorttext.text.subwords.files import VOCABULARY_FILES

_VOCABULARIES = "assets/tokenizer/vocabulary.txt", "assets/tokenizer/vocabulary.spm"


def is_preset_name(name: str) -> bool:
    """Whether it is an address such as `kaggle://...`, or a name such as `bert_base_zh`."""
    if "/" in name or "_" not in name:
        return "://" in name
    if not find_spec("keras_hub"):
        return name.startswith(("bert_", "albert_"))
    from keras_hub.src.utils.preset_utils import BUILTIN_PRESETS

    return name in BUILTIN_PRESETS


def read_preset(preset: str) -> tuple[Bert, Path]:
    """The preset's adapter, and its vocabulary file."""
    require_extra("keras-hub", "a KerasHub preset", "keras_hub")
    from keras_hub import models
    from keras_hub.src.utils.preset_utils import check_file_exists, get_file

    try:
        backbone = models.Backbone.from_preset(preset, dtype="float32")
        found = (f for f in (*_VOCABULARIES, *VOCABULARY_FILES) if check_file_exists(preset, f))
        vocabulary = Path(get_file(preset, next(found, _VOCABULARIES[0])))
    except Exception as error:  # Each of KerasHub's sources has its own exceptions.
        raise UserError((str(error).strip() or repr(error)).splitlines()[0]) from error
    if not isinstance(backbone, models.BertBackbone | models.AlbertBackbone):
        raise UserError(
            f"it is a {type(backbone).__name__}, and a KerasHub preset must be a BERT or an "
            "ALBERT. Other families load by their names on the Hugging Face hub"
        )
    return _adapter(backbone, isinstance(backbone, models.AlbertBackbone)), vocabulary


def _adapter(backbone: keras.Model, is_albert: bool) -> Bert:
    """Give the backbone's configuration and weights the names that they have in Transformers."""
    config: dict[str, Any] = {
        "num_hidden_layers": backbone.num_layers,
        "num_attention_heads": backbone.num_heads,
        "hidden_dropout_prob": backbone.dropout,
        "hidden_act": "gelu_new",
    }
    arrays = {
        "embeddings.word_embeddings.weight": backbone.token_embedding.get_weights()[0],
        "embeddings.position_embeddings.weight": backbone.position_embedding.get_weights()[0],
        "embeddings.token_type_embeddings.weight": backbone.segment_embedding.get_weights()[0],
    }
    layers = {"embeddings.LayerNorm": backbone.embeddings_layer_norm}
    blocks = backbone.transformer_layers
    if is_albert:
        config["num_hidden_groups"] = backbone.num_groups
        config["inner_group_num"] = backbone.num_inner_repetitions
        layers[Albert.projection] = backbone.embeddings_projection
        blocks = [block for group in blocks for block in group]
    family = (Albert if is_albert else Bert)(config, Tensors({}))
    for name, block in zip(dict.fromkeys(family.blocks()), blocks, strict=True):
        layers |= {f"{name}.{p}": x for p, x in zip(family.parts, _parts(block), strict=True)}
    for name, layer in layers.items():
        weight, bias = layer.get_weights()
        arrays[f"{name}.weight"] = weight.reshape(-1, bias.size).T if weight.ndim > 1 else weight
        arrays[f"{name}.bias"] = bias.ravel()
    family.tensors = Tensors({name: partial(np.copy, array) for name, array in arrays.items()})
    return family


def _parts(block: keras.Layer) -> list[keras.Layer]:
    attention = block._self_attention_layer
    return [
        attention.query_dense,
        attention.key_dense,
        attention.value_dense,
        attention.output_dense,
        block._self_attention_layer_norm,
        block._feedforward_intermediate_dense,
        block._feedforward_output_dense,
        block._feedforward_layer_norm,
    ]
