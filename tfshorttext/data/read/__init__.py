"""From a table of cells to examples, texts to predict on, or a word list."""

from tfshorttext.data.read.labelled import read_examples as read_examples
