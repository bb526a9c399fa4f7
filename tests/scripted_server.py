"""The preview's routes over scripted models, on a port where they can stop, hang and return."""

import threading
from types import SimpleNamespace

import numpy as np
import uvicorn

from tfshorttext.errors import UserError
from tfshorttext.export.runner import Signature
from tfshorttext.serving.preview.app import create_app
from tfshorttext.serving.preview.server import listen
from tfshorttext.serving.preview.store import Servable


def tag(text, intent=""):
    if text == "refused":
        raise UserError("Not this one.")
    return {
        "slot_count": 2,
        "slot_names": ["city", intent or "date"],
        "slot_values": [text[:1], text[1:]],
        "slot_canonicals": ["上海", text[1:]],
        "slot_roles": ["to", ""],
        "slot_starts": [0, 1],
        "slot_ends": [1, len(text)],
        "slot_confidences": [1.0, 1.0],
    }


def look_up(text):
    score = len(text) / 10
    top = {"top_questions": [text], "top_scores": [score]}
    return {"answer": f"About {text}", "score": score, "match": score >= 0.25, **top}


MODELS = {
    "faq": {"serving_default": look_up, "threshold": lambda text: {"threshold": 0.25}},
    "pairs": {
        "serving_default": lambda text_a, text_b: {"score": 0.9, "match": True},
        "threshold": lambda text_a, text_b: {"threshold": 0.62},
    },
    "slots": {
        "serving_default": lambda text: tag(text),
        "with_intent": tag,
        "labels": lambda text: {"labels": ["<b>订票", "退票"]},
    },
}


class ScriptedServer:
    """Predictions wait while `answering` is clear."""

    def __init__(self):
        self.answering, self.port = threading.Event(), 0
        self.answering.set()
        self.models = {name: self._servable(functions) for name, functions in MODELS.items()}

    def start(self):
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self._server = uvicorn.Server(uvicorn.Config(create_app(self), log_level="critical"))
        self._thread = threading.Thread(target=self._server.run, args=([listener],))
        self._thread.start()

    def stop(self):
        self.answering.set()
        self._server.should_exit = True
        self._thread.join()

    def _servable(self, functions):
        inputs = {n: f.__code__.co_varnames[: f.__code__.co_argcount] for n, f in functions.items()}

        def run(columns, signature):
            self.answering.wait()
            row = functions[signature](**{name: text.decode() for name, (text,) in columns.items()})
            return {name: np.array([value]) for name, value in row.items()}

        signatures = {name: Signature(names, ()) for name, names in inputs.items()}
        described = {name: {"inputs": {key: {} for key in keys}} for name, keys in inputs.items()}
        return Servable(1, SimpleNamespace(signatures=signatures, run=run), described)
