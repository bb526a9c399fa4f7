"""Train a tagger and its intent classifier, and join them into one pipeline."""

import json
from dataclasses import replace

import tensorflow as tf

from tfshorttext.errors import UserError
from tfshorttext.export.pipeline import Pipeline
from tfshorttext.export.runner import DEFAULT_SIGNATURE
from tfshorttext.tasks.front_ends import make_preprocessor
from tfshorttext.tasks.job import Job
from tfshorttext.tasks.slots.added_words import AddedWords
from tfshorttext.tasks.slots.decoding import decode_slots
from tfshorttext.tasks.slots.features import Features
from tfshorttext.tasks.slots.intents import intent_classifier
from tfshorttext.tasks.slots.stored import NAMES_FILE
from tfshorttext.tasks.slots.tagging import fit_tagger
from tfshorttext.tasks.slots.usual_values import UsualValues
from tfshorttext.tasks.slots.values import collect_values
from tfshorttext.text.lexicon import Lexicons
from tfshorttext.training.inference import call
from tfshorttext.training.table import Batch


def fit(job: Job) -> Pipeline:
    slots = tuple(sorted({span.name for row in job.train.rows for span in row.spans}))
    if not slots:
        raise UserError("No training row has a slot. Mark some, or train a classifier.")
    preprocessor = make_preprocessor(job, job.settings.model.segments)
    values = collect_values(job, slots, preprocessor)
    lexicons = Lexicons(values.lists, len(values.names)) if job.settings.task.use_lexicons else None
    features = Features(job, preprocessor, lexicons)
    classifier = intent_classifier(job)
    network = fit_tagger(job, features, values, preprocessor)

    def with_intent(text: tf.Tensor, intent: tf.Tensor) -> Batch:
        tokens = features.tokenizer(text)
        batch = features(text, tokens) | {"intent": features.intents(intent)}
        bonus = AddedWords(values)(batch["added_marks"]) if "added_marks" in batch else 0.0
        found = decode_slots(call(network, batch)["crf"], text, tokens, slots, bonus)
        return found | {"truncated": batch["truncated"]}

    def classify(text: tf.Tensor) -> Batch:
        return classifier.signatures[DEFAULT_SIGNATURE](text) if classifier else {}

    usual = UsualValues(job.train.rows)

    def understand(text: tf.Tensor) -> Batch:
        intent = classify(text)
        found = with_intent(text, intent.get("label", tf.zeros_like(text)))
        if intent:
            intent = usual.reconsider(text, intent, found, classify)
        return intent | found | {"truncated": found["truncated"] | intent.get("truncated", False)}

    def inputs(text: tf.Tensor) -> Batch:
        intent = features.intents(classify(text).get("label", tf.zeros_like(text)))
        return features(text, features.tokenizer(text)) | {"intent": intent}

    names = values.names if "marks" in network.input else []
    signatures = {DEFAULT_SIGNATURE: understand, "features": inputs}
    extras = {NAMES_FILE: json.dumps(names)}
    tagger = Pipeline(signatures, {"network": network}, [features], extras=extras)
    if classifier is None:
        return tagger
    labels = classifier.signatures["labels"]
    networks = {f"intent_{name}": own for name, own in classifier.networks.items()}
    return replace(
        tagger,
        signatures=signatures | {"with_intent": with_intent, "labels": lambda text: labels(text)},
        networks={"network": network, **networks},
        parts=[features, usual, *classifier.parts],
        labels=classifier.labels,
    )
