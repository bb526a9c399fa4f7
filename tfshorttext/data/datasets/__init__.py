"""Public data sets by name."""

from tfshorttext.data.datasets.loading import load_dataset as load_dataset
