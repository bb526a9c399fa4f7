"""One fit, epoch by epoch: dev scores, early stopping and checkpoints."""

import logging
import math
import time
from pathlib import Path

import keras
import numpy as np

from tfshorttext.errors import UserError
from tfshorttext.training.batches import planned_epochs, shuffled_batches, steps_per_epoch
from tfshorttext.training.checkpoints import Progress, load_checkpoint, read, save_checkpoint, write
from tfshorttext.training.devices import choose_strategy, is_chief
from tfshorttext.training.frozen import SplitNetwork
from tfshorttext.training.inference import Arrays, Inference
from tfshorttext.training.objective import Objective
from tfshorttext.training.optimizers import make_optimizer, moving_averages
from tfshorttext.training.progress import progress_bar
from tfshorttext.training.settings import TrainSettings
from tfshorttext.training.steps import take_steps
from tfshorttext.training.table import Table

log = logging.getLogger("tfshorttext")

_SECONDS_BETWEEN_CHECKPOINTS = 300.0
# An epoch's end is saved only if the time since the last save is this many times that save's.
_WORK_PER_SAVE = 10
# About half a standard error of an accuracy, times the root of the number of rows.
_NOISE = 0.2


class Fitting:
    def __init__(
        self,
        network: keras.Model,
        objective: Objective,
        settings: TrainSettings,
        checkpoint: Path,
        rows: int,
    ) -> None:
        self.objective, self.settings, self.checkpoint = objective, settings, checkpoint
        self.weights = network.trainable_weights
        self.steps_an_epoch = steps_per_epoch(rows, settings.batch_size)
        self.epochs = planned_epochs(rows, settings)
        with choose_strategy().scope():
            self.split = SplitNetwork(network)
            self.optimizer = make_optimizer(network, settings, self.epochs, self.steps_an_epoch)
        self.infer = Inference(lambda batch: objective.decode(self.split(batch), batch))
        self.averages = moving_averages(self.optimizer)
        self.progress = Progress()
        self.best: list[np.ndarray] = []
        self.best_outputs: Arrays = {}
        self.saved_at, self.save_seconds = time.monotonic(), 0.0

    def run(self, train: Table, dev: Table | None) -> Arrays:
        """Leave the best epoch's weights in the network, and return its outputs for `dev`."""
        if self.checkpoint.exists():
            self._restore()
        if not self.progress.finished:
            if self.epochs > train.versions and not self.objective.perturbs_pieces:
                train = self.split.cache(train)
                dev = None if dev is None else self.split.cache(dev)
            self._train(train, dev)
            if dev is None:
                self.best = read(self.averages or self.weights)
                # No later loss would show that the last step went wrong.
                _require_finite(sum(float(array.sum()) for array in self.best), self.progress.step)
            self.progress.finished = True
            self._save()
        write(self.weights, self.best)
        return {} if dev is None else self.best_outputs or self.infer(dev)

    def _train(self, train: Table, dev: Table | None) -> None:
        settings, progress = self.settings, self.progress
        plan = shuffled_batches(
            train.lengths(), settings.batch_size, self.epochs, settings.seed, train.versions
        )
        steps = take_steps(
            self.split, self.optimizer, self.objective, train, plan[progress.step :], self.weights
        )
        losses, started = [], time.monotonic()
        with progress_bar("Training", len(plan), "step", progress.step) as bar:
            for loss in steps:
                _require_finite(loss, progress.step)
                losses.append(loss)
                progress.step += 1
                bar.update()
                wait = _SECONDS_BETWEEN_CHECKPOINTS
                if progress.step % self.steps_an_epoch == 0:
                    bar.clear()
                    self._end_epoch(dev, float(np.mean(losses)), time.monotonic() - started)
                    if progress.step == len(plan) or 0 < settings.patience <= progress.stale_epochs:
                        return
                    losses, started = [], time.monotonic()
                    wait = self.save_seconds * _WORK_PER_SAVE
                if time.monotonic() - self.saved_at >= wait:
                    self._save()

    def _end_epoch(self, dev: Table | None, loss: float, seconds: float) -> None:
        score = None if dev is None else self._score(dev)
        epoch = self.progress.step // self.steps_an_epoch
        record = {"epoch": epoch, "loss": loss, "dev_score": score, "seconds": round(seconds, 2)}
        self.progress.history.append(record)
        scored = "" if score is None else f" dev {score:.4f},"
        log.info(f"Epoch {epoch}/{self.epochs}: loss {loss:.4f},{scored} {seconds:.1f} s")

    def _score(self, dev: Table) -> float:
        """Score the weights, or their average, and keep them if they are the best so far."""
        assert self.objective.score is not None
        progress, candidate = self.progress, read(self.averages or self.weights)
        if self.averages:
            latest = read(self.weights)
            write(self.weights, candidate)
        outputs = self.infer(dev)
        if self.averages:
            write(self.weights, latest)
        _require_finite(sum(float(array.sum()) for array in outputs.values()), progress.step)
        score = float(self.objective.score(outputs))
        progress.stale_epochs += 1
        if progress.best_score is None or score >= progress.best_score:
            progress.best_score, progress.stale_epochs = score, 0
        # Within noise the later epoch wins: a small dev part peaks by chance long before the end.
        if score >= progress.best_score - _NOISE / math.sqrt(len(dev)):
            self.best, self.best_outputs = candidate, outputs
        return score

    def _save(self) -> None:
        started = time.monotonic()
        if is_chief():
            weights = {"best": self.best}
            if not self.progress.finished:
                weights["latest"] = read(self.weights + self.optimizer.variables)
            save_checkpoint(self.checkpoint, self.progress, weights)
        self.saved_at = time.monotonic()
        self.save_seconds = self.saved_at - started

    def _restore(self) -> None:
        self.progress, weights = load_checkpoint(self.checkpoint)
        self.best = weights.get("best", [])
        if not self.progress.finished:
            write(self.weights + self.optimizer.variables, weights["latest"])
        log.info(f"Resuming after step {self.progress.step:,}.")


def _require_finite(value: float, step: int) -> None:
    if not math.isfinite(value):
        raise UserError(
            f"The loss or the outputs became NaN or infinite at step {step + 1:,}, so nothing was "
            "exported. Try a lower rate, such as --set learning_rate=0.0005, or --set clip_norm=1. "
            "On a GPU, also try --set precision=float32."
        )
