"""Settings that every slot tagger shares."""

from dataclasses import dataclass
from typing import Literal

from tfshorttext.settings import Unused, setting, unused_if
from tfshorttext.tasks.embedding_settings import VectorSettings


@dataclass(frozen=True)
class SlotsSettings(VectorSettings):
    intent_model: str = setting("", "An exported classifier to take the intent from.")
    intent_classifier: Literal["fast", "accurate"] = setting(
        "fast", "The classifier to train for the intent, if there is no intent_model."
    )
    use_intent: bool = setting(True, "Whether the tagger reads the intent.")
    lexicons: tuple[str, ...] = setting((), "Word lists, each as NAME=FILE.")
    use_lexicons: bool = setting(True, "Whether the tagger reads lexicons.")
    vary_values: bool = setting(True, "Train each epoch on rows with other slot values.")

    def unused(self) -> Unused:
        return (
            unused_if(self.intent_model, "intent_model gives the intent", "intent_classifier")
            | unused_if(not self.use_lexicons, "it reads no lexicons", "lexicons")
            | unused_if(not self.use_intent, "it reads no intent", "intent_dim")
        )
