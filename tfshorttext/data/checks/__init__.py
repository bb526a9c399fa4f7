"""What in the data could spoil a model."""

from tfshorttext.data.checks.problems import check as check
