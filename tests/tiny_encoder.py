"""A random two-layer checkpoint in the hub's layout. Like Chinese ALBERT, it has a vocab.txt."""

import json

import numpy as np
from safetensors.numpy import save_file

WIDTH, LAYERS = 32, 2


def write_encoder(folder, kind, text):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(text.lower()) - {" "})]
    pieces += [f"##{piece}" for piece in pieces if piece.isascii() and piece.isalnum()]
    rng, weights = np.random.default_rng(0), {}
    embedding = WIDTH if kind == "bert" else WIDTH // 2

    def add(name, *shape, spread=0.05):
        weights[f"{kind}.{name}"] = rng.normal(0, spread, shape).astype(np.float32)

    def dense(name, inputs=WIDTH):
        add(f"{name}.weight", WIDTH, inputs)
        add(f"{name}.bias", WIDTH)

    def norm(name, size=WIDTH):
        scale, shift = ("gamma", "beta") if kind == "bert" else ("weight", "bias")
        weights[f"{kind}.{name}.{scale}"] = np.ones(size, np.float32)
        add(f"{name}.{shift}", size)

    add("embeddings.word_embeddings.weight", len(pieces), embedding, spread=0.3)
    add("embeddings.position_embeddings.weight", 512, embedding)
    add("embeddings.token_type_embeddings.weight", 2, embedding)
    norm("embeddings.LayerNorm", embedding)
    if kind == "bert":
        blocks = [f"encoder.layer.{layer}" for layer in range(LAYERS)]
        parts = ["attention.self.query", "attention.self.key", "attention.self.value"]
        parts += ["attention.output.dense", "intermediate.dense", "output.dense"]
        norms = ["attention.output.LayerNorm", "output.LayerNorm"]
        dense("pooler.dense")
    else:
        blocks = ["encoder.albert_layer_groups.0.albert_layers.0"]
        parts = [f"attention.{part}" for part in ("query", "key", "value", "dense")]
        parts += ["ffn", "ffn_output"]
        norms = ["attention.LayerNorm", "full_layer_layer_norm"]
        dense("pooler")
        dense("encoder.embedding_hidden_mapping_in", embedding)
    for block in blocks:
        for part in parts:
            dense(f"{block}.{part}")
        for part in norms:
            norm(f"{block}.{part}")

    config = {
        "model_type": kind,
        "vocab_size": len(pieces),
        "num_hidden_layers": LAYERS,
        "num_attention_heads": 2,
        "embedding_size": embedding,
        "hidden_size": WIDTH,
        "intermediate_size": WIDTH,
        "num_hidden_groups": 1,
        "inner_group_num": 1,
        "attention_probs_dropout_prob": 0.0,
        "max_position_embeddings": 512,
        "type_vocab_size": 2,
    }
    folder.mkdir()
    save_file(weights, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n", "utf-8")
    return folder
