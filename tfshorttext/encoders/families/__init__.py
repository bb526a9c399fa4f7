"""One adapter a family. A new family is one file and one line here."""

from tfshorttext.encoders.families.albert import Albert
from tfshorttext.encoders.families.bert import Bert
from tfshorttext.encoders.families.distilbert import DistilBert
from tfshorttext.encoders.families.ernie import Ernie
from tfshorttext.encoders.families.mpnet import MPNet
from tfshorttext.encoders.families.roberta import Roberta

# By the `model_type` in config.json.
FAMILIES: dict[str, type[Bert]] = {
    "albert": Albert,
    "bert": Bert,
    "distilbert": DistilBert,
    "ernie": Ernie,
    "mpnet": MPNet,
    "roberta": Roberta,
    # XLM-R differs from RoBERTa only in its vocabulary.
    "xlm-roberta": Roberta,
}
