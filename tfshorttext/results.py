"""What `evaluate` and `predict` return: a plain dict and a plain list that also display well."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tfshorttext.data.examples import Examples

if TYPE_CHECKING:
    import pandas as pd


class Evaluation(dict[str, Any]):
    """The metrics of one model on one set of examples."""

    def __init__(
        self,
        metrics: Mapping[str, Any],
        examples: Examples,
        predictions: Sequence[Mapping[str, Any]],
        manifest: Mapping[str, Any],
    ) -> None:
        super().__init__(metrics)
        self.examples = examples
        self.predictions = predictions
        self.manifest = manifest


class Predictions(list[dict[str, Any]]):
    """One dict for each input row, in order. `inputs` holds the texts, by input name."""

    def __init__(self, rows: Iterable[dict[str, Any]], inputs: dict[str, list[str]]) -> None:
        super().__init__(rows)
        self.inputs = inputs

    def to_frame(self) -> "pd.DataFrame":
        """The inputs, then the outputs, as columns."""
        import pandas as pd

        return pd.concat([pd.DataFrame(self.inputs), pd.DataFrame(list(self))], axis="columns")
