"""More rows, made from the training rows."""

from tfshorttext.data.augment.edits import augment as augment
