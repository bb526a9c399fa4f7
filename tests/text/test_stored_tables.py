import tensorflow as tf

from tfshorttext.text.characters import Folding
from tfshorttext.text.tokenizer import Tokenizer


def test_tokenizers_that_fold_alike_store_their_tables_once(tmp_path):
    def stored(*tokenizers):
        path = tf.train.Checkpoint(parts=list(tokenizers)).write(str(tmp_path / "tables"))
        return len(tf.train.list_variables(path))

    alone = stored(Tokenizer())
    assert stored(Tokenizer(), Tokenizer(max_length=32)) == alone
    assert stored(Tokenizer(), Tokenizer(folding=Folding(case=False))) > alone
