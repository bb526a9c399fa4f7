"""Inference in a linear-chain CRF: likelihood, best path and marginals."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from keras import ops

from tfshorttext.layers.base import WIDEST_FLOAT, Tensor
from tfshorttext.layers.masking import fill_padding

Step = Callable[[Tensor], Tensor]

_PADDING = float(np.finfo("float32").min)
# Keeps a logarithm and its gradient finite when every way to a tag underflows.
_TINY = {"float32": 1e-30, "float64": 1e-280}[WIDEST_FLOAT]


class Lattice(NamedTuple):
    """The float32 scores of all tag sequences for a batch. Padding may be anywhere in a row."""

    scores: Tensor  # (batch, length, tags), zero at padding
    transitions: Tensor  # (from tag, to tag)
    mask: Tensor  # (batch, length), boolean

    def pack(self) -> Tensor:
        """One `(batch, length + tags, tags)` tensor, which is all that Keras hands to a loss."""
        transitions = ops.zeros_like(self.scores[:, :1]) + self.transitions
        return ops.concatenate([fill_padding(self.scores, self.mask, _PADDING), transitions], 1)

    @classmethod
    def unpack(cls, packed: Tensor) -> "Lattice":
        """The reverse of `pack`."""
        packed = ops.convert_to_tensor(packed, "float32")
        num_tags = packed.shape[-1]
        scores, transitions = packed[:, :-num_tags], packed[0, -num_tags:]
        mask = ops.not_equal(scores[:, :, 0], _PADDING)
        return cls(fill_padding(scores, mask), ops.reshape(transitions, (num_tags, num_tags)), mask)

    def log_likelihood(self, tags: Tensor) -> Tensor:
        """The log-probability `(batch,)` of each row's tags; zero for a row of padding."""
        last, arriving = _sweep(self.scores, self.mask, _sum_step(self.transitions))
        shifts = ops.stop_gradient(ops.max(arriving + self.scores, axis=-1))
        # Subtracting token by token keeps the sum small, and so precise, on long texts.
        path = ops.sum(self._path_scores(tags) - shifts, axis=1)
        return ops.where(ops.any(self.mask, axis=1), path - ops.logsumexp(last, axis=-1), 0)

    def viterbi(self) -> Tensor:
        """The likeliest tag ids, int32 `(batch, length)`; zero at padding.

        Here alone, `transitions` may have a matrix for each row.
        """
        _, arriving = _sweep(self.scores, self.mask, _max_step(self.transitions))
        batch, _, count = ops.shape(self.scores)
        into_tag = ops.reshape(ops.swapaxes(self.transitions, -1, -2), (-1, count))
        own_matrix = ops.arange(batch) * count if len(self.transitions.shape) == 3 else 0

        def step_back(onward: Tensor, best_so_far: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
            total = best_so_far + onward
            into_best = ops.take(into_tag, own_matrix + ops.argmax(total, axis=-1), axis=0)
            return ops.where(real, into_best, onward), total

        _, totals = _scan(step_back, arriving + self.scores, self.mask, reverse=True)
        return ops.where(self.mask, ops.cast(ops.argmax(totals, axis=-1), "int32"), 0)

    def marginals(self) -> Tensor:
        """Each tag's probability at each token, `(batch, length, tags)`; zero at padding."""
        _, from_left = _sweep(self.scores, self.mask, _sum_step(self.transitions))
        backwards = _sum_step(ops.transpose(self.transitions))
        _, from_right = _sweep(ops.flip(self.scores, 1), ops.flip(self.mask, 1), backwards)
        totals = from_left + self.scores + ops.flip(from_right, 1)
        return fill_padding(ops.softmax(totals), self.mask)

    def _path_scores(self, tags: Tensor) -> Tensor:
        """What each token adds to the score of `tags`: its own score and the transition to it."""
        num_tags = self.scores.shape[-1]
        tags = fill_padding(ops.cast(tags, "int32")[:, :, None], self.mask)
        _, previous = _scan(
            lambda last, tag, real: (ops.where(real, tag, last), last), tags, self.mask
        )
        moves = ops.take(ops.ravel(self.transitions), previous * num_tags + tags, axis=0)
        own = ops.take_along_axis(self.scores, tags, axis=-1)
        return (own + fill_padding(moves, _has_previous(self.mask)))[:, :, 0]


def _sweep(scores: Tensor, mask: Tensor, step: Step) -> tuple[Tensor, Tensor]:
    """The state after the last token, and the score arriving at each token's tags from its left.

    After each token the state is shifted so that its maximum is zero.
    """

    def advance(state: Tensor, own: Tensor, has_previous: Tensor) -> tuple[Tensor, Tensor]:
        arriving = ops.where(has_previous, step(state), state)
        state = arriving + own
        return state - ops.stop_gradient(ops.max(state, axis=-1, keepdims=True)), arriving

    return _scan(advance, scores, _has_previous(mask))


def _sum_step(transitions: Tensor) -> Step:
    """Log-sum-exp over the previous tag, as a matrix product: no `(batch, tags, tags)` tensor."""
    shift = ops.stop_gradient(ops.max(transitions, axis=0))
    factors = ops.exp(ops.cast(transitions - shift, WIDEST_FLOAT))

    def step(state: Tensor) -> Tensor:
        sums = ops.matmul(ops.exp(ops.cast(state, WIDEST_FLOAT)), factors)
        return ops.cast(ops.log(sums + _TINY), "float32") + shift

    return step


def _max_step(transitions: Tensor) -> Step:
    return lambda state: ops.max(state[:, :, None] + transitions, axis=1)


def _has_previous(mask: Tensor) -> Tensor:
    return ops.logical_and(mask, ops.cumsum(ops.cast(mask, "int32"), axis=1) > 1)


def _scan(
    step: Callable[..., tuple[Tensor, Tensor]], values: Tensor, flags: Tensor, reverse: bool = False
) -> tuple[Tensor, Tensor]:
    """Run `step(state, value, flag) -> (state, output)` along time, from a state of zeros."""
    # On TensorFlow `ops.scan` takes only one sequence of unknown length, so the two are joined.
    joined = ops.concatenate([values, ops.cast(flags, values.dtype)[:, :, None]], axis=-1)
    state, outputs = ops.scan(
        lambda state, token: step(state, token[:, :-1], token[:, -1:] > 0),
        ops.zeros_like(values[:, 0]),
        ops.swapaxes(joined, 0, 1),
        reverse=reverse,
    )
    return state, ops.swapaxes(outputs, 0, 1)
