"""Export small models with the release that wrote format 1: `train_format_1.py OUT ENCODER`.

Run it with that release first on PYTHONPATH. It prints, as JSON, the files that the package was
imported from, each model's answers to some of its rows, and the words added to the slot model.
"""

import json
import sys
from pathlib import Path

import quick_graphs  # noqa: F401
import tfshorttext
from tfshorttext.data.sample import load_sample

ADDED_WORD = "魑魅通"


def main(out, encoder):
    small = {"epochs": 1, "embedding_dim": 16}
    families = {
        "classification": ("fast", "classification", small),
        "encoder": ("accurate", "classification", {"epochs": 1, "encoder": encoder}),
        "similarity": ("fast", "similarity", {**small, "grow_to": 0, "vectors": ""}),
        "slots": ("fast", "slots", {**small, "intent_model": str(out / "classification")}),
        "faq": ("fast", "faq", small),
    }
    report = {"answers": {}}
    for name, (model, task, settings) in families.items():
        train = load_sample(task).train
        train = train.with_rows(train.rows[:: 1 + len(train) // 200])
        trained = tfshorttext.train(model, train, out=out / name, **settings)
        if task == "slots":
            slot = next(span.name for row in train.rows for span in row.spans)
            trained = tfshorttext.load(tfshorttext.add_words(out / name, slot, ADDED_WORD))
            report["added"] = {slot: [ADDED_WORD]}
        texts = [(row.text, row.text_b) if row.text_b else row.text for row in train.rows[::20]]
        report["answers"][name] = texts, trained.predict(texts)
    ours = (module for name, module in sys.modules.items() if name.startswith("tfshorttext"))
    print(json.dumps(report | {"modules": [module.__file__ for module in ours]}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
