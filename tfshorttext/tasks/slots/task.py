"""The spans of a text that fill slots, and its intent."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tfshorttext.data.examples import Example, Examples, Splits
from tfshorttext.export.manifest import Manifest, require_task
from tfshorttext.export.runner import Outputs
from tfshorttext.serving.rows import Row, to_rows
from tfshorttext.settings import Unused, unused_if
from tfshorttext.tasks.answerer import Answerer
from tfshorttext.tasks.slots.inspector import SlotInspector
from tfshorttext.tasks.slots.kinds import kinds_of, untagged
from tfshorttext.tasks.slots.settings import SlotsSettings
from tfshorttext.tasks.slots.stored import carry_words, slot_names
from tfshorttext.tasks.task import Contents, Task, label_contents

if TYPE_CHECKING:
    from tfshorttext.export.pipeline import Pipeline
    from tfshorttext.tasks.job import Job
    from tfshorttext.tasks.metrics.scorecard import Prediction, Scorecard
    from tfshorttext.tasks.settings import Settings
    from tfshorttext.tasks.teaching import Lesson

# With more rows, the tenth that is held out is hardly missed.
_FEW_ROWS = 600
_FIELDS = ("name", "value", "start", "end", "confidence", "canonical", "role")


class Slots(Task):
    name = "slots"
    settings_class = SlotsSettings
    telling_outputs = frozenset({"slot_count"})
    shown = ("label", "labels", "confidence", "out_of_scope", "slots")
    inspector = SlotInspector()

    def fit(self, job: "Job") -> "Pipeline":
        from tfshorttext.tasks.slots.fitting import fit

        return fit(job)

    def grade(
        self, rows: Sequence[Example], predictions: Sequence["Prediction"], labels: Sequence[str]
    ) -> "Scorecard":
        from tfshorttext.tasks.slots.metrics import grade_slots

        return grade_slots(rows, predictions, labels)

    def teach(
        self, teacher: Answerer, splits: Splits, unlabelled: list[Example], copies: int | None
    ) -> "Lesson":
        from tfshorttext.tasks.slots.teaching import teach

        return teach(teacher, splits, unlabelled, copies)

    def decode(self, outputs: Outputs) -> list[Row]:
        """The graph's parallel lists become `slots`, with one dict for each."""
        rest = dict(outputs)
        counts = rest.pop("slot_count")
        # A format 1 export has neither of these.
        rest.setdefault("slot_canonicals", rest["slot_values"])
        rest.setdefault("slot_roles", np.full(rest["slot_values"].shape, b"", object))
        real = np.arange(rest["slot_values"].shape[1]) < counts[:, None]
        slots = iter(to_rows({field: rest.pop(f"slot_{field}s")[real] for field in _FIELDS}))
        rows = super().decode(rest | {"slots": counts})
        for row in rows:
            row["slots"] = list(islice(slots, row["slots"]))
        return rows

    def hinted_metrics(
        self, model: Answerer, examples: Examples, predictions: Sequence[Row]
    ) -> dict[str, Any]:
        rows = examples.rows
        if "with_intent" not in model.runner.signatures or not all(row.label for row in rows):
            return {}
        known = set(model.labels)
        helped = model.predict_rows(
            rows, intent=[r.label if r.label in known else "" for r in rows]
        )
        return {"slot_f1_gold_intent": self.grade(rows, helped, ()).estimates()["slot_f1"]}

    def planned_contents(self, train: Examples, settings: Mapping[str, Any]) -> Contents:
        contents = super().planned_contents(train, settings)
        if model := settings.get("intent_model"):
            _, manifest = require_task(model, train.label_task, "--intent-model")
            contents = label_contents(manifest["labels"])
        slots = untagged(kind.tag for kind in kinds_of(train.rows))
        return contents | {"slots": [(name,) for name in slots]}

    def stored_contents(self, version: Path, manifest: Manifest) -> Contents:
        slots: Contents = {"slots": [(name,) for name in slot_names(version)]}
        return super().stored_contents(version, manifest) | slots

    def carry_over(self, source: Path, draft: Path) -> dict[str, int]:
        return carry_words(source, draft)

    def refits(self, train: Examples) -> bool:
        return len(train) <= _FEW_ROWS

    def unused(self, settings: "Settings") -> Unused:
        """A tagger reads tokens even beside an encoder, so most token settings still apply."""
        features = set(settings.model.read_features)
        rewriting = "unit", "drop_stop_words", "correct_typos"
        listing = "use_lexicons", "lexicons"
        return (
            unused_if(True, "it tags the text as written", *rewriting)
            | unused_if(not settings.model.segments, "it cuts no words", "user_dictionary")
            | unused_if("words" not in features, "it reads no words", "vectors")
            | unused_if(not features & {"marks", "words"}, "it reads no lexicons", *listing)
        )
