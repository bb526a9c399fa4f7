"""Measure `audit`, `suggest` and `predict --explain`. Each result is one line of JSON.

    PYTHONPATH=benchmarks python -m improving flips --data-dir DATA --peer-python PEERS/bin/python

`--peer-python` is an interpreter that has cleanlab. Without it, that column is left out.
"""

import argparse
import json
import logging
import tempfile
from pathlib import Path

from improving import auditing, explaining, suggesting

MEASURES = {
    "flips": auditing.flips,
    "cic": auditing.cic,
    "labelling": suggesting.labelling,
    "groups": suggesting.groups,
    "stream": suggesting.stream,
    "faithfulness": explaining.faithfulness,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="+", choices=MEASURES)
    parser.add_argument("--data-dir")
    parser.add_argument("--peer-python")
    args = parser.parse_args()
    logging.getLogger("tfshorttext").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        args.folder = Path(folder)
        for name in args.measures:
            for result in MEASURES[name](args):
                print(json.dumps({"measure": name, **result}, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
