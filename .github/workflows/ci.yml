name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          # A test exports models with an earlier commit's code.
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  tf-serving:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make install
      # The tests skip without these two, so their absence must fail the job here.
      - run: docker info && .venv/bin/python -c "import tensorflow_serving"
      - run: .venv/bin/pytest tests/serving/test_runtimes.py -k "docker or compose"
