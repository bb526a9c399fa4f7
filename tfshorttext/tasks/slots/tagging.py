"""Train the tagger."""

import logging
from dataclasses import replace

import keras
import numpy as np

from tfshorttext.layers import CRF
from tfshorttext.layers.lattice import Lattice
from tfshorttext.models.tagger_parts import TaggerSizes
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.slots.decoding import tagged_spans
from tfshorttext.tasks.slots.features import Features
from tfshorttext.tasks.slots.tables import tagged_table
from tfshorttext.tasks.slots.values import SlotValues
from tfshorttext.tasks.slots.variation import Variation, Varied
from tfshorttext.tasks.vectors import initial_vectors
from tfshorttext.text.preprocessor import Preprocessor
from tfshorttext.text.vocabulary import RESERVED
from tfshorttext.training.batches import planned_epochs
from tfshorttext.training.objective import Objective
from tfshorttext.training.table import Table

log = logging.getLogger("tfshorttext")

# Past this many varied rows, later epochs repeat earlier ones.
_MOST_VARIED_ROWS = 200_000


def fit_tagger(
    job: Job,
    features: Features,
    values: SlotValues,
    preprocessor: Preprocessor,
    stage: str = "tagger",
) -> keras.Model:
    sizes = _sizes(job, features, values, preprocessor)
    network = job.build(sizes)
    objective = Objective(
        loss=lambda outputs, batch: -Lattice.unpack(outputs["crf"]).log_likelihood(batch["tags"]),
        decode=lambda outputs, batch: {"found": CRF.decode(outputs["crf"]), "gold": batch["tags"]},
        score=lambda outputs: _f1(outputs["found"], outputs["gold"], len(sizes.slots)),
    )
    log.info("Training the slot tagger.")
    train = _training_table(job, features, values)
    dev = dev_table(job, features, values)
    return job.trainer.fit(network, train, dev, objective, stage).network


def dev_table(job: Job, features: Features, values: SlotValues) -> Table | None:
    held = [Varied(row) for row in job.dev.rows]
    return tagged_table(held, features, values.kinds) if held else None


def _sizes(
    job: Job, features: Features, values: SlotValues, preprocessor: Preprocessor
) -> TaggerSizes:
    settings, vocabularies, matrix = job.settings, features.vocabularies, None
    if "words" in vocabularies:
        matrix = initial_vectors(job, preprocessor, vocabularies["words"], "word")
    has_intents = settings.task.use_intent and features.intents.size > RESERVED
    return TaggerSizes(
        slots=tuple(kind.tag for kind in values.kinds),
        owners=values.owners,
        tokens=vocabularies["ids"].size,
        bigrams=vocabularies["bigrams"].size,
        spellings=vocabularies["spellings"].size,
        words=vocabularies["words"].size if "words" in vocabularies else 0,
        classes=features.classes.size if features.classes is not None else 0,
        lexicons=len(values.names) if settings.task.use_lexicons else 0,
        intents=features.intents.size if has_intents else 0,
        vectors=matrix,
        encoder=job.encoder,
    )


def _training_table(job: Job, features: Features, values: SlotValues) -> Table:
    rows, training, kinds = job.train.rows, job.settings.training, values.kinds
    if not job.settings.task.vary_values:
        return tagged_table([Varied(row) for row in rows], features, kinds)
    vary = Variation(rows, values, features.vocabularies["ids"].words, training.seed)
    versions = min(planned_epochs(len(rows), training), max(_MOST_VARIED_ROWS // len(rows), 1))
    varied = [vary(row) for _ in range(versions) for row in rows]
    return replace(tagged_table(varied, features, kinds), versions=versions)


def _f1(found: np.ndarray, gold: np.ndarray, slots: int) -> float:
    given, wanted = tagged_spans(found, slots), tagged_spans(gold, slots)
    return 2 * len(given & wanted) / max(len(given) + len(wanted), 1)
