"""Rerun a paper's experiments, and draw its tables in docs/ from the results.

A run that has a file in results/ is skipped, so the command goes on where it stopped.
--refresh also repeats the runs whose result is from another commit of the package.
"""

import argparse
import logging
import time
from pathlib import Path

import tfshorttext
from reproduction.commits import package_commit
from reproduction.papers import PAPERS
from reproduction.tables import Headline, Table, draw_bars
from reproduction.trial import DOCS
from tfshorttext.export.markdown import write_block


def run_missing(tables: list[Table | Headline], args: argparse.Namespace) -> None:
    commit = package_commit()
    # Every trial gets its first seed before any gets its second.
    trials = [trial for table in tables for trial in table.trials]
    trials = [trial for trial in trials if args.match in trial.name]
    for seed in range(args.seeds or max((trial.seeds for trial in trials), default=0)):
        for trial in trials:
            saved = trial.result(seed)
            if seed >= trial.seeds or (saved and (not args.refresh or saved["commit"] == commit)):
                continue
            tfshorttext.start_tensorflow()
            from reproduction.methods import METHODS
            from reproduction.run import Run

            print(f"{trial.name}, seed {seed}", flush=True)
            started = time.monotonic()
            # Trials reuse each other's exports, so each commit has a folder of its own.
            run = Run(trial, seed, args.data_dir, args.out / commit)
            result = METHODS[trial.method](run) | {"seconds": round(time.monotonic() - started)}
            trial.save(seed, commit, result, run.recorded_settings())


def draw(tables: list[Table | Headline]) -> None:
    for table in tables:
        write_block(DOCS / table.page, table.name, table.markdown())
        print(f"\n{table.name}\n{table.markdown()}")
        if isinstance(table, Table) and table.charted:
            done = {trial.model: trial.results() for trial in table.trials[: table.charted]}
            scores = {model: results[0]["class_f1"] for model, results in done.items() if results}
            draw_bars((DOCS / table.page).with_suffix(".svg"), scores, "F1, %")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("paper", choices=PAPERS, help="`defaults` is the table of the default recipes")
    add("tables", nargs="*", metavar="TABLE", help="only these tables")
    add("--data-dir", metavar="DIR", help="where the data sets are (default: download)")
    add("--out", type=Path, default="saved_models/reproduction", metavar="DIR", help="for exports")
    add("--seeds", type=int, metavar="N", help="at most this many seeds for a trial")
    add("--match", default="", metavar="TEXT", help="only trials whose file name has this text")
    add("--refresh", action="store_true", help="also rerun results from other commits")
    add("--draw", action="store_true", help="run nothing, and only draw")
    args = parser.parse_intermixed_args()
    known = {table.name: table for table in PAPERS[args.paper]}
    if unknown := set(args.tables) - known.keys():
        parser.error(f"no table {unknown.pop()}. This paper has: {', '.join(known)}")
    tables = [known[name] for name in args.tables or known]
    logging.basicConfig(format="%(message)s")
    logging.getLogger("tfshorttext").setLevel(logging.INFO)
    try:
        if not args.draw:
            run_missing(tables, args)
    except tfshorttext.UserError as error:
        parser.exit(2, f"Error: {error}\n")
    draw(tables)


if __name__ == "__main__":
    main()
