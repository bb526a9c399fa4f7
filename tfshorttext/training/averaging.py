"""A moving average of the weights, which generalises better than the last step's."""

import keras
import numpy as np

_UPDATES_AN_EPOCH = 10


class WeightAverage:
    """With `epochs` 0 it is just the latest weights."""

    def __init__(self, weights: list[keras.Variable], epochs: float, steps_an_epoch: int) -> None:
        self.weights = weights
        self.every = max(steps_an_epoch // _UPDATES_AN_EPOCH, 1)
        self.window = epochs * steps_an_epoch / self.every
        self.values: list[np.ndarray] = []

    def update(self, step: int) -> None:
        if not self.window or step % self.every:
            return
        latest = read(self.weights)
        # Early on, the window is half of what has passed, so the random start soon fades.
        share = 1 / max(min(self.window, step / self.every / 2), 1)
        pairs = zip(self.values or latest, latest, strict=True)
        self.values = [old + share * (new - old) for old, new in pairs]


def read(weights: list[keras.Variable]) -> list[np.ndarray]:
    return [weight.numpy() for weight in weights]


def write(weights: list[keras.Variable], values: list[np.ndarray]) -> None:
    for weight, value in zip(weights, values, strict=True):
        weight.assign(value)
