"""What an encoder tells the trainer about its layers."""

import keras


def mark_pretrained(layer: keras.Layer) -> None:
    """The layer's weights will take the encoder's learning rate."""
    layer.is_pretrained = True


def mark_last_frozen(layer: keras.Layer) -> None:
    """Nothing up to and including the layer trains, so its output can be computed once."""
    layer.is_last_frozen = True


def pretrained_flags(network: keras.Model) -> list[bool]:
    """For each trainable weight, whether it is pretrained."""
    marked = (layer for layer in network.layers if getattr(layer, "is_pretrained", False))
    pretrained = {id(weight) for layer in marked for weight in layer.weights}
    return [id(weight) in pretrained for weight in network.trainable_weights]


def last_frozen(network: keras.Model) -> keras.Layer | None:
    return next((x for x in network.layers if getattr(x, "is_last_frozen", False)), None)
