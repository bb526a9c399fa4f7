"""English word vectors from BERT's input layer, standing in for the papers' large-corpus ones."""

from pathlib import Path

from gensim.models import KeyedVectors
from sklearn.decomposition import PCA

from tfshorttext.encoders.checkpoint import open_checkpoint
from tfshorttext.encoders.tensors import Tensors

_ENCODER = "google-bert/bert-base-uncased"
_SIZE = 300


def bert_vectors(folder: Path) -> Path:
    """A file with a vector for each word that BERT does not split, written at the first call."""
    file = folder / "bert-words.bin"
    if not file.exists():
        checkpoint = open_checkpoint(_ENCODER)
        table = Tensors.in_folder(checkpoint.folder)["embeddings.word_embeddings.weight"]
        pieces = (checkpoint.folder / "vocab.txt").read_text("utf-8").rstrip("\n").split("\n")
        whole = [at for at, piece in enumerate(pieces) if not piece.startswith(("##", "["))]
        vectors = KeyedVectors(_SIZE)
        reduced = PCA(_SIZE, random_state=0).fit_transform(table[whole])
        vectors.add_vectors([pieces[at] for at in whole], reduced)
        folder.mkdir(parents=True, exist_ok=True)
        vectors.save_word2vec_format(str(file), binary=True)
    return file
