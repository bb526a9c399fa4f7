"""The most that the readers accept. docs/data.md states the same figures."""

MEGABYTE = 1 << 20

FILE_BYTES = 1024 * MEGABYTE  # Labelled files only: input to `predict` is streamed.
JSON_BYTES = 256 * MEGABYTE
YAML_BYTES = 16 * MEGABYTE  # Both as saved and with aliases expanded.
WORKBOOK_BYTES = 512 * MEGABYTE  # Unzipped.
WORKBOOK_CELLS = 20_000_000
SHEET_ROWS = 1_048_576  # Excel's own limit.
ROWS = 5_000_000
COLUMNS = 1_000
LABELS = 10_000
LINE_CHARACTERS = 4_000_000
LINES_IN_A_ROW = 1_000
NESTING = 50
