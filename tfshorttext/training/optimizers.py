"""Optimizers with a rate of their own for pretrained weights, on one device or several."""

from collections.abc import Sequence
from typing import Any

import keras
import tensorflow as tf

from tfshorttext.encoders.marks import pretrained_flags
from tfshorttext.training.settings import TrainSettings

_WARM_UP = 0.1
# An average over more than this share of the steps would still hold the random start.
_LONGEST_AVERAGE = 0.2


class _Shared(keras.optimizers.Optimizer):
    """`scales[i]` multiplies the learning rate of the i-th weight that it is built on."""

    def __init__(self, scales: Sequence[float], matrix_decay: float, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.scales = tuple(scales)
        self.matrix_decay = matrix_decay

    def _rate(self, variable: tf.Variable, learning_rate: tf.Tensor) -> tf.Tensor:
        return tf.cast(learning_rate, tf.float32) * self.scales[self._get_variable_index(variable)]

    def _decay(self, variable: tf.Variable, rate: tf.Tensor) -> None:
        if self.matrix_decay and variable.shape.rank > 1:
            variable.assign(variable * (1 - rate * self.matrix_decay))

    def _all_reduce_sum_gradients(self, grads_and_vars: Any) -> Any:
        """They arrive summed."""
        return grads_and_vars


class LazyAdam(_Shared, keras.optimizers.Adam):
    """Adam that updates only those rows of an embedding that the batch has read."""

    def update_step(self, gradient: Any, variable: tf.Variable, learning_rate: tf.Tensor) -> None:
        index = self._get_variable_index(variable)
        mean, square = self._momentums[index].value, self._velocities[index].value
        rate = self._rate(variable, learning_rate)
        step = tf.cast(self.iterations + 1, tf.float32)
        powers = self.beta_1**step, self.beta_2**step
        if isinstance(gradient, tf.IndexedSlices):
            rate *= tf.sqrt(1 - powers[1]) / (1 - powers[0])
            self._update_rows(gradient, variable, mean, square, rate)
            return
        self._decay(variable, rate)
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


class ScaledSGD(_Shared, keras.optimizers.SGD):
    def update_step(self, gradient: Any, variable: tf.Variable, learning_rate: tf.Tensor) -> None:
        rate = self._rate(variable, learning_rate)
        self._decay(variable, rate)
        super().update_step(gradient, variable, rate)


class SparseLossScale(keras.optimizers.LossScaleOptimizer):
    """Keras would check an embedding's gradient by making it dense, with an op that GPUs lack."""

    def check_finite(self, grads: Sequence[Any]) -> tf.Tensor:
        values = [g.values if isinstance(g, tf.IndexedSlices) else g for g in grads]
        return super().check_finite(values)


def make_optimizer(
    network: keras.Model, settings: TrainSettings, epochs: int, steps_an_epoch: int
) -> keras.Optimizer:
    """An optimizer for gradients that have been through `summed_over_replicas`."""
    steps = epochs * steps_an_epoch
    rate: Any = settings.learning_rate
    if settings.schedule == "linear":
        rate = _Triangle(settings.learning_rate, steps)
    ratio = settings.encoder_learning_rate / settings.learning_rate
    window = min(settings.average_epochs * steps_an_epoch, steps * _LONGEST_AVERAGE)
    shared = {
        "scales": [ratio if pretrained else 1.0 for pretrained in pretrained_flags(network)],
        "matrix_decay": settings.weight_decay,
        "learning_rate": rate,
        "global_clipnorm": settings.clip_norm or None,
        "use_ema": window > 1,
        "ema_momentum": 1 - 1 / max(window, 1),
    }
    is_sgd = settings.optimizer == "sgd"
    optimizer = ScaledSGD(momentum=0.9, **shared) if is_sgd else LazyAdam(**shared)
    if network.compute_dtype == "float16":
        optimizer = SparseLossScale(optimizer)
    optimizer.build(network.trainable_weights)
    return optimizer


def summed_over_replicas(gradients: Sequence[Any]) -> list[Any]:
    """Keras sums only after it has looked for an overflow and clipped, each replica for itself."""
    context = tf.distribute.get_replica_context()
    if context.num_replicas_in_sync == 1:
        return list(gradients)
    sums = iter(context.all_reduce("SUM", [g for g in gradients if g is not None]))
    return [None if gradient is None else next(sums) for gradient in gradients]


def moving_averages(optimizer: keras.Optimizer) -> list[keras.Variable]:
    """Each trainable weight's average, or nothing if none are kept."""
    inner = getattr(optimizer, "inner_optimizer", optimizer)
    return list(inner._model_variables_moving_average) if inner.use_ema else []


class _Triangle(keras.optimizers.schedules.LearningRateSchedule):
    def __init__(self, peak: float, steps: int) -> None:
        self.peak, self.steps = peak, steps

    def __call__(self, step: tf.Tensor) -> tf.Tensor:
        done = (tf.cast(step, tf.float32) + 0.5) / self.steps
        return self.peak * tf.minimum(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
