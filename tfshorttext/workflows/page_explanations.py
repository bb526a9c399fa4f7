"""Explanations for the preview page, from the models that its server has loaded."""

from pathlib import Path
from threading import Lock

from tfshorttext.serving.preview.store import Servable
from tfshorttext.serving.rows import Row
from tfshorttext.workflows.explain import Explainer
from tfshorttext.workflows.trained_model import Model


class PageExplanations:
    """Keeps one explainer a model. They take turns, so that typing cannot crowd out predictions."""

    def __init__(self) -> None:
        self._explainers: dict[Path | None, Explainer] = {}
        self._turn = Lock()

    def __call__(self, servable: Servable, inputs: dict[str, str]) -> Row | None:
        home = servable.folder and servable.folder.parent
        with self._turn:
            explainer = self._explainers.get(home)
            if explainer is None or explainer.model.runner is not servable.runner:
                model = Model(servable.runner, servable.folder)
                if model.handler.inspector is None:
                    return None
                explainer = self._explainers[home] = Explainer(model)
            return explainer(explainer.predict([inputs]))[0]["explanation"]
