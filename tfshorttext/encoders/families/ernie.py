"""ERNIE 3.0 adds a task's vector to every token. Fine-tuning uses task 0."""

import numpy as np

from tfshorttext.encoders.families.bert import Bert


class Ernie(Bert):
    def positions(self) -> np.ndarray:
        if not self.config.get("use_task_id"):
            return super().positions()
        return super().positions() + self.tensors["embeddings.task_type_embeddings.weight"][0]
