"""Train and save SetFit on a JSON Lines file: setfit_peer.py FILE FOLDER."""

import json
import sys
from pathlib import Path

from datasets import Dataset
from setfit import SetFitModel, Trainer, TrainingArguments

if __name__ == "__main__":
    rows = Dataset.from_list(list(map(json.loads, Path(sys.argv[1]).read_text().splitlines())))
    model = SetFitModel.from_pretrained("sentence-transformers/all-MiniLM-L12-v2")
    options = TrainingArguments(sys.argv[2], num_iterations=5, save_strategy="no", report_to="none")
    Trainer(model, options, rows).train()
    model.save_pretrained(sys.argv[2])
