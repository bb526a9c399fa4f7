"""Adam with one fused kernel a weight, and updates only for the embedding rows in a batch."""

from collections.abc import Sequence
from typing import Any

import keras
import tensorflow as tf

from tfshorttext.training.settings import TrainSettings

_WARM_UP = 0.1


class LazyAdam(keras.optimizers.Adam):
    """`scales[i]` multiplies the learning rate of the i-th weight that it is built on."""

    def __init__(self, scales: Sequence[float], matrix_decay: float, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.scales = tuple(scales)
        self.matrix_decay = matrix_decay

    def update_step(self, gradient: Any, variable: tf.Variable, learning_rate: tf.Tensor) -> None:
        index = self._get_variable_index(variable)
        mean, square = self._momentums[index].value, self._velocities[index].value
        rate = tf.cast(learning_rate, tf.float32) * self.scales[index]
        step = tf.cast(self.iterations + 1, tf.float32)
        powers = self.beta_1**step, self.beta_2**step
        if isinstance(gradient, tf.IndexedSlices):
            rate *= tf.sqrt(1 - powers[1]) / (1 - powers[0])
            self._update_rows(gradient, variable, mean, square, rate)
            return
        if self.matrix_decay and variable.shape.rank > 1:
            variable.assign(variable * (1 - rate * self.matrix_decay))
        tf.raw_ops.ResourceApplyAdam(
            var=variable.handle, m=mean.handle, v=square.handle, grad=gradient, lr=rate,
            beta1=self.beta_1, beta2=self.beta_2, beta1_power=powers[0], beta2_power=powers[1],
            epsilon=self.epsilon,
        )  # fmt: skip

    def _update_rows(
        self,
        slices: tf.IndexedSlices,
        variable: tf.Variable,
        mean: tf.Variable,
        square: tf.Variable,
        rate: tf.Tensor,
    ) -> None:
        rows, places = tf.unique(slices.indices)
        gradient = tf.math.unsorted_segment_sum(slices.values, places, tf.size(rows))
        new_mean = self.beta_1 * tf.gather(mean, rows) + (1 - self.beta_1) * gradient
        new_square = self.beta_2 * tf.gather(square, rows) + (1 - self.beta_2) * gradient**2
        change = rate * new_mean / (tf.sqrt(new_square) + self.epsilon)
        mean.scatter_update(tf.IndexedSlices(new_mean, rows))
        square.scatter_update(tf.IndexedSlices(new_square, rows))
        variable.scatter_sub(tf.IndexedSlices(change, rows))


def make_optimizer(
    network: keras.Model, settings: TrainSettings, steps: int, pretrained: Sequence[bool]
) -> keras.Optimizer:
    """`pretrained` flags the trainable weights that take the encoder's learning rate."""
    rate: Any = settings.learning_rate
    if settings.schedule == "linear":
        rate = _Triangle(settings.learning_rate, steps)
    shared = {"learning_rate": rate, "global_clipnorm": settings.clip_norm or None}
    if settings.optimizer == "sgd":
        optimizer = keras.optimizers.SGD(momentum=0.9, weight_decay=settings.weight_decay, **shared)
    else:
        ratio = settings.encoder_learning_rate / settings.learning_rate
        scales = [ratio if flag else 1.0 for flag in pretrained]
        optimizer = LazyAdam(scales, settings.weight_decay, **shared)
    if network.compute_dtype == "float16":
        optimizer = keras.optimizers.LossScaleOptimizer(optimizer)
    optimizer.build(network.trainable_weights)
    return optimizer


class _Triangle(keras.optimizers.schedules.LearningRateSchedule):
    def __init__(self, peak: float, steps: int) -> None:
        self.peak, self.steps = peak, steps

    def __call__(self, step: tf.Tensor) -> tf.Tensor:
        done = (tf.cast(step, tf.float32) + 0.5) / self.steps
        return self.peak * tf.minimum(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
