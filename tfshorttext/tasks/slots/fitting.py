"""Train a tagger and its intent classifier, and join them into one pipeline."""

import json
from collections.abc import Callable
from dataclasses import replace

import tensorflow as tf

from tfshorttext.errors import UserError
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.runner import DEFAULT_SIGNATURE
from tfshorttext.models.tagger_parts import lattice_reader
from tfshorttext.tasks.cascading import revised, wants_cascade
from tfshorttext.tasks.front_ends import make_preprocessor
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.slots.cascade import ROLE, Routing, choose_routing, plan_first_stage
from tfshorttext.tasks.slots.features import Features
from tfshorttext.tasks.slots.intents import intent_classifier
from tfshorttext.tasks.slots.kinds import kinds_of
from tfshorttext.tasks.slots.stored import NAMES_FILE
from tfshorttext.tasks.slots.tagger import Tagger
from tfshorttext.tasks.slots.tagging import dev_table, fit_tagger
from tfshorttext.tasks.slots.usual_values import UsualValues
from tfshorttext.tasks.slots.values import collect_values
from tfshorttext.text.vocabulary import RESERVED, Vocabulary
from tfshorttext.training.table import Batch


def fit(job: Job) -> Pipeline:
    if not (kinds := kinds_of(job.train.rows)):
        raise UserError("No training row has a slot. Mark some, or train a classifier.")
    first = plan_first_stage(job) if wants_cascade(job) else None
    preprocessor = make_preprocessor(job, (first or job).settings.model.segments)
    values = collect_values(job, kinds, preprocessor)
    features = Features(job, preprocessor, values, first)
    classifier = intent_classifier(job)
    networks, cascade = {"network": fit_tagger(job, features, values, preprocessor)}, None
    if first:
        networks[ROLE] = fit_tagger(first, features, values, preprocessor, f"tagger_{ROLE}")
        slow, quick = map(lattice_reader, networks.values())
        dev = dev_table(job, features, values)
        routing = Routing() if dev is None else choose_routing(quick, slow, dev, len(kinds))
        cascade = networks[ROLE], routing
    tag = Tagger(features, values, networks["network"], cascade)

    def classify(text: tf.Tensor) -> Batch:
        return classifier.signatures[DEFAULT_SIGNATURE](text) if classifier else {}

    usual = UsualValues(job.train.rows)

    def understand(text: tf.Tensor) -> Batch:
        intent = classify(text)
        found = tag(text, intent.get("label", tf.zeros_like(text)))
        if "label" in intent:
            intent = usual.reconsider(text, intent, found, classify)
        return intent | found | {"truncated": found["truncated"] | intent.get("truncated", False)}

    def inputs(text: tf.Tensor) -> Batch:
        intent = features.intents(classify(text).get("label", tf.zeros_like(text)))
        return features(text, features.read(text)[0]) | {"intent": intent}

    names = values.names if any("marks" in own.input for own in networks.values()) else []
    signatures: dict[str, Callable[..., Batch]] = {
        DEFAULT_SIGNATURE: understand,
        "features": inputs,
    }
    extras = {NAMES_FILE: json.dumps(names)}
    tagger = Pipeline(signatures, networks, [features, tag.canonicals], extras=extras)
    if classifier is None:
        return tagger
    known = Vocabulary(classifier.labels)

    def with_intent(text: tf.Tensor, intent: tf.Tensor) -> Batch:
        """An intent that is blank or unknown gives way to the classifier's own."""

        def classified(rows: tf.Tensor) -> list[tf.Tensor]:
            return [classify(tf.gather(text, rows))["label"]]

        return tag(text, *revised([intent], known(intent) < RESERVED, classified))

    if not job.train.has_label_sets:
        signatures["with_intent"] = with_intent
    labels = classifier.signatures["labels"]
    of_intents = {f"intent_{name}": own for name, own in classifier.networks.items()}
    return replace(
        tagger,
        signatures=signatures | {"labels": lambda text: labels(text)},
        networks=networks | of_intents,
        parts=[*tagger.parts, usual, known, *classifier.parts],
        labels=classifier.labels,
        extras={**extras, **classifier.extras},
    )
