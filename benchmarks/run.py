"""Run us and the peers side by side, and write the tables in docs/ from the results."""

import argparse
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bench import HERE, Bench
from chart import draw_chart
from suites import Rows, against_peers, knowledge, own
from tfshorttext.export.markdown import table, write_block
from timing import Result

DOCS = HERE.parent / "docs"
RESULTS = HERE / "results"

# A figure's heading and format.
COLUMNS = {
    "accuracy": ("Accuracy", "{:.1%}"),
    "hit_at_5": ("Hit@5", "{:.1%}"),
    "precision": ("Precision", "{:.1%}"),
    "coverage": ("Coverage", "{:.1%}"),
    "out_of_scope_recall": ("Out-of-scope recall", "{:.1%}"),
    "seconds": ("Whole process, s", "{:,.0f}"),
    "train_seconds": ("Training, s", "{:,.0f}"),
    "examples_per_second": ("Examples/s", "{:,.0f}"),
    "texts_per_second": ("Texts/s", "{:,.0f}"),
    "p50_ms": ("p50, ms", "{:.2f}"),
    "p99_ms": ("p99, ms", "{:.2f}"),
    "peak_megabytes": ("Peak memory, MB", "{:,.0f}"),
    "megabytes": ("Size, MB", "{:,.0f}"),
    "seeds": ("Seeds", "{}"),
    "python_ms": ("Python, 1 text, ms", "{:.1f}"),
    "http_ms": ("HTTP, 1 text, ms", "{:.1f}"),
    "saved_model_per_second": ("SavedModel, texts/s", "{:,.0f}"),
    "short_per_second": ("Python, 1,000 short, texts/s", "{:,.0f}"),
    "long_per_second": ("Python, 1,000 long, texts/s", "{:,.0f}"),
    "command_1_seconds": ("Command, 1 text, s", "{:.1f}"),
    "command_100000_seconds": ("Command, 100,000, s", "{:.0f}"),
}
SERVING = "accuracy texts_per_second p50_ms p99_ms peak_megabytes megabytes"


class Suite(NamedTuple):
    rows: Callable[[Bench], Rows]
    page: str
    columns: str
    # The figures that also show how many times better a group's last row is than each other row.
    ratios: str = ""
    # It runs on this many cores, if the machine has them.
    cores: int = 1


SUITES = {
    "fine-tuning": Suite(
        against_peers.fine_tuning, "speed.md", "accuracy seconds peak_megabytes seeds", "seconds"
    ),
    "small-models": Suite(
        against_peers.small_models,
        "speed.md",
        "accuracy examples_per_second peak_megabytes",
        "examples_per_second",
    ),
    "serving": Suite(against_peers.serving, "speed.md", SERVING, "texts_per_second p50_ms"),
    "cheap": Suite(against_peers.cheap, "speed.md", f"{SERVING} train_seconds", "texts_per_second"),
    "fast-slots": Suite(against_peers.fast_slots, "speed.md", SERVING, "texts_per_second"),
    "accurate-slots": Suite(against_peers.accurate_slots, "speed.md", SERVING, "texts_per_second"),
    "accurate-pairs": Suite(against_peers.accurate_pairs, "pairs.md", SERVING, "texts_per_second"),
    "cores": Suite(
        against_peers.cores, "speed.md", "texts_per_second p50_ms", "texts_per_second", cores=2
    ),
    "interfaces": Suite(own.interfaces, "speed.md", " ".join(list(COLUMNS)[-7:])),
    "rows": Suite(own.rows, "speed.md", "seconds peak_megabytes"),
    "faq": Suite(
        knowledge.faq, "faq.md", "accuracy hit_at_5 precision coverage out_of_scope_recall"
    ),
    "faq-size": Suite(knowledge.faq_size, "faq.md", "train_seconds p50_ms p99_ms megabytes"),
}


def markdown(suite: Suite, saved: Result) -> str:
    ours = {group: figures for group, _, figures in saved["rows"]}

    def cell(group: str, figures: Result, key: str) -> str:
        text = COLUMNS[key][1].format(figures[key]).removesuffix("%") if key in figures else ""
        if key not in suite.ratios.split() or figures is not ours[group]:
            return text
        power = 1 if key.endswith("per_second") else -1
        ratios = [
            f"**{(figures[key] / peer[key]) ** power:.2f}x** {name}"
            for own, name, peer in saved["rows"]
            if own == group and peer is not figures
        ]
        return f"{text} ({', '.join(ratios)})"

    keys = suite.columns.split()
    rows = (
        [": ".join(filter(None, (group, name))), *(cell(group, figures, key) for key in keys)]
        for group, name, figures in saved["rows"]
    )
    method = f"Cores: {saved['cores']}" + ", CPU time" * saved.get("cpu_time", False)
    header = [method, *(COLUMNS[key][0] for key in keys)]
    return table(header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help=f"of {', '.join(SUITES)} (default: all)")
    add("--data-dir", metavar="DIR", help="where the data sets are (default: download)")
    add("--work-dir", type=Path, default="build/benchmarks", metavar="DIR", help="peers and models")
    add("--seeds", type=int, default=3, metavar="N", help="for fine-tuning (default: 3)")
    add("--skip", action="append", default=[], metavar="DATASET", help="leave this data set out")
    add("--cores", type=int, metavar="N", help="default: 1, and 2 for the suite `cores`")
    add("--cpu-time", action="store_true", help="time answers in CPU seconds, on a busy machine")
    add("--print", action="store_true", help="only print the tables, and change no file in docs/")
    add("--draw", action="store_true", help="run nothing, and only write the tables")
    args = parser.parse_args()
    if unknown := set(args.suites) - SUITES.keys():
        parser.error(f"no suite {unknown.pop()}. There are: {', '.join(SUITES)}")
    bench = Bench(args.data_dir, args.work_dir.resolve(), args.seeds, args.skip, args.cpu_time)
    results = bench.folder if args.print else RESULTS
    allowed = sorted(os.sched_getaffinity(0))
    for name in args.suites or SUITES:
        suite, file = SUITES[name], results / f"{name}.json"
        if not args.draw:
            file.parent.mkdir(parents=True, exist_ok=True)
            os.sched_setaffinity(0, allowed[: args.cores or suite.cores])
            saved: Result = {"cores": len(os.sched_getaffinity(0)), "rows": []}
            saved["cpu_time"] = args.cpu_time
            for group, contestant, figures in suite.rows(bench):
                saved["rows"].append(
                    [group, contestant, {k: round(v, 4) for k, v in figures.items()}]
                )
                file.write_text(json.dumps(saved) + "\n")
        text = markdown(suite, json.loads(file.read_text())) if file.exists() else "Not run yet."
        print(f"\n{name}\n{text}", flush=True)
        if not args.print:
            write_block(DOCS / suite.page, name, text)
    if not args.print:
        draw_chart(RESULTS, DOCS / "speed.svg")


if __name__ == "__main__":
    main()
