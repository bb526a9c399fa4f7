"""A random checkpoint of each family, with the quirks that published ones have.

Run this file where PyTorch and Transformers are installed to write `encoders/references/` anew.
"""

import json
import tempfile
import zlib
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

REFERENCES = Path(__file__).parent / "encoders" / "references"
WIDTH, UNITS, PIECES, POSITIONS = 4, 6, 12, 130
BERT_MARKERS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
ROBERTA_MARKERS = ["<s>", "<pad>", "</s>", "<unk>"]
# Long enough for each of MPNet's classes of distance.
TEXT, SECOND = " ".join("abcdefgh"[n * n % 13 % 8] for n in range(96)), "h a"

_ENDS = "intermediate.dense output.dense output.LayerNorm"
_BERT = "attention.self.query attention.self.key attention.self.value attention.output.dense "
_BERT += f"attention.output.LayerNorm {_ENDS}"
_PARTS = {
    "albert": "attention.query attention.key attention.value attention.dense attention.LayerNorm "
    "ffn ffn_output full_layer_layer_norm",
    "distilbert": "attention.q_lin attention.k_lin attention.v_lin attention.out_lin "
    "sa_layer_norm ffn.lin1 ffn.lin2 output_layer_norm",
    "mpnet": "attention.attn.q attention.attn.k attention.attn.v attention.attn.o "
    f"attention.LayerNorm {_ENDS}",
}
_SHAPE = {"hidden_size": WIDTH, "intermediate_size": UNITS, "num_attention_heads": 2}
_SHAPE |= {"num_hidden_layers": 2}
CONFIGS = {
    "bert": {**_SHAPE, "type_vocab_size": 2, "layer_norm_eps": 0.1},
    "albert": {**_SHAPE, "type_vocab_size": 2, "embedding_size": 3, "num_hidden_layers": 4}
    | {"num_hidden_groups": 2, "inner_group_num": 2},
    "distilbert": {"dim": WIDTH, "hidden_dim": UNITS, "n_heads": 2, "n_layers": 2}
    | {"activation": "relu"},
    "roberta": {**_SHAPE, "type_vocab_size": 1, "layer_norm_eps": 1e-5},
    "xlm-roberta": {**_SHAPE, "type_vocab_size": 1, "hidden_act": "silu"},
    "mpnet": _SHAPE,
    "ernie": {**_SHAPE, "type_vocab_size": 4, "use_task_id": True, "hidden_act": "relu"},
}


def markers(kind):
    return ROBERTA_MARKERS if kind in ("roberta", "xlm-roberta", "mpnet") else BERT_MARKERS


def write_family(folder, kind, **changes):
    """No checkpoint has a pooler, and only BERT's names have a prefix."""
    config = {"model_type": kind, "vocab_size": PIECES, "max_position_embeddings": POSITIONS}
    config |= CONFIGS[kind] | changes
    prefix = "bert." if kind == "bert" else ""
    weights = {prefix + k: _random(k, shape) for k, shape in _shapes(kind, CONFIGS[kind]).items()}
    folder.mkdir(exist_ok=True)
    save_file(weights, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "vocab.txt").write_text("\n".join([*markers(kind), *"abcdefgh"]))
    return folder


def _random(name, shape):
    """Small biases and norms near 1 keep the tokens' vectors from all becoming the same."""
    values = np.random.RandomState(zlib.crc32(name.encode())).randn(*shape).astype(np.float32)
    if len(shape) == 1:
        return 0.1 * values + name.endswith("weight")
    return values if "embeddings" in name or "relative" in name else 0.4 * values


def _shapes(kind, config):
    narrow = config.get("embedding_size", WIDTH)
    tables = {"word": PIECES, "position": POSITIONS, "token_type": config.get("type_vocab_size")}
    tables["task_type"] = 3 if kind == "ernie" else None
    shapes = {f"embeddings.{k}_embeddings.weight": (n, narrow) for k, n in tables.items() if n}
    layers = {"embeddings.LayerNorm": (narrow,)}
    blocks = [f"{'transformer' if kind == 'distilbert' else 'encoder'}.layer.{n}" for n in (0, 1)]
    if kind == "albert":
        layers["encoder.embedding_hidden_mapping_in"] = WIDTH, narrow
        blocks = [f"encoder.albert_layer_groups.{n // 2}.albert_layers.{n % 2}" for n in range(4)]
    if kind == "mpnet":
        shapes["encoder.relative_attention_bias.weight"] = 32, 2
    sizes = [*[(WIDTH, WIDTH)] * 4, (WIDTH,), (UNITS, WIDTH), (WIDTH, UNITS), (WIDTH,)]
    for block in blocks:
        names = (f"{block}.{part}" for part in _PARTS.get(kind, _BERT).split())
        layers |= zip(names, sizes, strict=True)
    for name, shape in layers.items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[:1]}
    return shapes


def _write_references():
    import torch
    from transformers import AutoModel

    vectors = {}
    for kind in CONFIGS:
        with tempfile.TemporaryDirectory() as folder:
            model, report = AutoModel.from_pretrained(
                write_family(Path(folder), kind), output_loading_info=True
            )
        assert all("pooler" in name for name in report["missing_keys"]), report
        first, separator = (0, 2) if markers(kind) is ROBERTA_MARKERS else (2, 3)
        a, b = ([4 + "abcdefgh".index(c) for c in text.split()] for text in (TEXT, SECOND))
        inputs = {"input_ids": torch.tensor([[first, *a, separator, *b, separator]])}
        if CONFIGS[kind].get("type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = torch.tensor([[0] * (len(a) + 2) + [1] * (len(b) + 1)])
        states = model(**inputs).last_hidden_state[0, ::50]
        vectors[kind] = states.detach().double().numpy().round(6).tolist()
    (REFERENCES / "vectors.json").write_text(json.dumps(vectors) + "\n")

    counted = torch.arange(12.0).reshape(3, 4)
    tensors = {"whole": torch.nn.Parameter(counted), "view": counted[1:].T, "half": counted.half()}
    tensors["bfloat16"] = counted.bfloat16()
    torch.save(tensors, REFERENCES / "archive.bin")
    torch.save(tensors, REFERENCES / "old.bin", _use_new_zipfile_serialization=False)


if __name__ == "__main__":
    _write_references()
