"""An LSTM whose gates also see the cell state."""

from typing import Any

import keras
from keras import constraints, ops, regularizers

from tfshorttext.layers.base import Shape, Tensor, positive_int, serializable
from tfshorttext.layers.masking import fill_padding


@serializable
class PeepholeLSTM(keras.layers.RNN):
    """An LSTM with peepholes: one weight from each unit's cell state to each of its gates.

    The input and forget gates see the previous state, the output gate the new one. Shapes and
    masking are those of `keras.layers.LSTM`, and `keras.layers.Bidirectional` can wrap it.

    Args:
        units: The size of the state and the output.
        dropout: The share of input channels dropped in training, the same ones at every step.
        kernel_regularizer: A regularizer for the input and the recurrent matrix.
        kernel_constraint: A constraint on the input and the recurrent matrix.
        **kwargs: Arguments of `keras.layers.RNN`, such as `return_sequences`.

    Example:
        >>> both_ways = keras.layers.Bidirectional(PeepholeLSTM(8, return_sequences=True))
        >>> both_ways(np.ones((2, 5, 3))).shape
        [2, 5, 16]
    """

    def __init__(
        self,
        units: int,
        dropout: float = 0.0,
        kernel_regularizer: Any = None,
        kernel_constraint: Any = None,
        **kwargs: Any,
    ) -> None:
        units = positive_int("units", units)
        limits = {
            "kernel_regularizer": regularizers.serialize(regularizers.get(kernel_regularizer)),
            "kernel_constraint": constraints.serialize(constraints.get(kernel_constraint)),
        }
        dtype = kwargs.get("dtype")
        super().__init__(_PeepholeCell(units, limits, dtype=dtype, name="cell"), **kwargs)
        self.units = units
        self.input_spec = keras.InputSpec(ndim=3)
        self.drop = keras.layers.SpatialDropout1D(dropout, dtype=dtype, name="drop")
        self.project = keras.layers.Dense(4 * units, dtype=dtype, name="project", **limits)

    def build(self, sequences_shape: Shape, initial_state_shape: Shape | None = None) -> None:
        self.project.build(sequences_shape)
        super().build(self.project.compute_output_shape(sequences_shape))

    def call(
        self,
        sequences: Tensor,
        initial_state: list[Tensor] | None = None,
        mask: Tensor = None,
        training: bool = False,
    ) -> Tensor:
        # One product for the whole text is faster than one inside each step.
        gates = self.project(self.drop(fill_padding(sequences, mask), training=training))
        return super().call(gates, initial_state=initial_state, mask=mask, training=training)

    def get_config(self) -> dict[str, Any]:
        config = super().get_config()
        del config["cell"]
        projection = self.project.get_config()
        limits = {key: projection[key] for key in ("kernel_regularizer", "kernel_constraint")}
        return {**config, **limits, "units": self.units, "dropout": self.drop.rate}

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> "PeepholeLSTM":
        return cls(**config)


class _PeepholeCell(keras.layers.Layer):
    """One step, on inputs already projected to the input, forget, candidate and output gates."""

    def __init__(self, units: int, limits: dict[str, Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.state_size = [units, units]
        self.recurrent_kernel = self.add_weight(
            name="recurrent_kernel",
            shape=(units, 4 * units),
            initializer="orthogonal",
            regularizer=limits["kernel_regularizer"],
            constraint=limits["kernel_constraint"],
        )
        self.input_peephole, self.forget_peephole, self.output_peephole = (
            self.add_weight(name=f"{gate}_peephole", shape=(units,), initializer="zeros")
            for gate in ("input", "forget", "output")
        )

    def call(self, inputs: Tensor, states: list[Tensor]) -> tuple[Tensor, list[Tensor]]:
        hidden, state = states
        gates = inputs + ops.matmul(hidden, self.recurrent_kernel)
        write, keep, candidate, read = ops.split(gates, 4, axis=-1)
        write = ops.sigmoid(write + state * self.input_peephole)
        keep = ops.sigmoid(keep + state * self.forget_peephole + 1)  # Starts out remembering.
        state = keep * state + write * ops.tanh(candidate)
        hidden = ops.sigmoid(read + state * self.output_peephole) * ops.tanh(state)
        return hidden, [hidden, state]
