"""RoBERTa and XLM-R count positions from after the padding's id."""

import numpy as np

from tfshorttext.encoders.families.bert import Bert


class Roberta(Bert):
    defaults = Bert.defaults | {"pad_token_id": 1}

    def positions(self) -> np.ndarray:
        return super().positions()[self.config["pad_token_id"] + 1 :]
