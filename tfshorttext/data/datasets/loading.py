"""Public data sets by name, each in the parts that its figures are quoted on."""

import os
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from tfshorttext.data.datasets.downloads import corpus_folder
from tfshorttext.data.examples import Examples, Splits, TaskName
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read.labelled import read_examples
from tfshorttext.data.read.out_of_scope import mark_out_of_scope
from tfshorttext.data.read.wordlists import read_lines
from tfshorttext.data.splits import hold_out
from tfshorttext.errors import UserError

_SEED = 0  # Part of the data sets' definition: the user's --seed must not move the test rows.


def load_dataset(name: str, data_dir: str | os.PathLike[str] | None = None) -> Splits:
    """Read a data set from `data_dir`, or else download it into the cache."""
    if name not in DATASETS:
        raise UserError(f"Unknown data set {name!r}. Choose from: {', '.join(DATASETS)}.")
    corpus, load = DATASETS[name]
    splits = load(corpus_folder(corpus, data_dir))
    parts = {part: examples for part, examples in vars(splits).items() if examples is not None}
    return Splits(**{part: replace(rows, source=f"{name} {part}") for part, rows in parts.items()})


def _files(train: str, dev: str | None, test: str, folder: Path, **options: Any) -> Splits:
    def read(name: str) -> Examples:
        return read_examples(folder / name, ReadOptions(**options))

    return Splits(read(train), read(dev) if dev else None, read(test))


def _headerless(*files: Any, **options: Any) -> Splits:
    return _files(*files, header=False, text_column="1", **options)


def _bq_pooled(folder: Path) -> Splits:
    """The LBMA paper's protocol: pairs are split at random, so the parts share sentences."""
    dev, test = (read_examples(folder / name) for name in ("dev.csv", "test.csv"))
    rows = dev.rows + test.rows
    random.Random(_SEED).shuffle(rows)
    cut = len(rows) * 6 // 10
    return Splits(dev.with_rows(rows[:cut]), None, dev.with_rows(rows[cut:]))


def _thucnews(folder: Path) -> Splits:
    topics = {str(i): topic for i, topic in enumerate(read_lines(folder / "class.txt"))}
    splits = _headerless("train.txt", "dev.txt", "test.txt", folder, label_column="2")
    return Splits(
        *(
            part.with_rows(
                replace(row, label=topics.get(row.label, row.label)) for row in part.rows
            )
            for part in vars(splits).values()
        )
    )


def _clinc150(folder: Path) -> Splits:
    options = partial(ReadOptions, header=False, text_column="1", label_column="2")
    path = folder / "data_full.json"
    return Splits(*(read_examples(path, options(sheet=key)) for key in ("train", "val", "test")))


def _medical_qa(folder: Path) -> Splits:
    examples = read_examples(folder / "internal_medicine.csv")
    rest, test = hold_out(examples.with_rows(dict.fromkeys(examples.rows)), 1 / 10, _SEED)
    return Splits(*hold_out(rest, 1 / 9, _SEED), test)


def _hint3(bot: str, folder: Path) -> Splits:
    train, test = (read_examples(folder / f"{bot}_{part}.csv") for part in ("train", "test"))
    return Splits(train, None, mark_out_of_scope(test, "NO_NODES_DETECTED"))


def _cic_8_shot(folder: Path) -> Splits:
    """No dev part: someone with eight examples a label has no 2,000 more to tune on."""
    full = _cic(folder)
    # DataCLUE publishes no such sample, so one is drawn unless the folder has its own.
    if (saved := folder / "train_8_shot.csv").is_file():
        return Splits(read_examples(saved), None, full.test)
    rows = random.Random(_SEED).sample(full.train.rows, len(full.train))
    turns: defaultdict[str | None, Iterator[int]] = defaultdict(count)
    sample = full.train.with_rows(row for row in rows if next(turns[row.label]) < 8)
    return Splits(sample, None, full.test)


def _nlupp(task: TaskName, folder: Path) -> Splits:
    train, test = (
        read_examples([folder / f"fold{number}.json" for number in folds], task=task)
        for folds in (range(2, 20), range(2))
    )
    return Splits(train, None, test)


_cic = partial(_files, "train.json", "dev.json", "test_public.json", label_column="label_des")
_afqmc = partial(_headerless, "train.txt", None, "dev.txt", text_b_column="2", label_column="3")
_trec = partial(_files, "train_5500.label", None, "TREC_10.label", encoding="latin-1")

# Name -> the corpus that holds its files, and how to read them.
DATASETS: dict[str, tuple[str, Callable[[Path], Splits]]] = {
    "afqmc": ("afqmc", _afqmc),
    "atis": ("atis", partial(_files, "train", "dev", "test")),
    "bq": ("bq", partial(_files, "dev.csv", None, "test.csv")),
    "bq_pooled": ("bq", _bq_pooled),
    "cic": ("cic", _cic),
    "cic_8_shot": ("cic", _cic_8_shot),
    "clinc150": ("clinc150", _clinc150),
    "duee": ("duee", partial(_files, "train.csv", None, "test.csv")),
    "kuake_qic": ("kuake_qic", partial(_files, "KUAKE-QIC_train.json", None, "KUAKE-QIC_dev.json")),
    "medical_qa": ("medical_qa", _medical_qa),
    "nlupp": ("nlupp", partial(_nlupp, "multilabel")),
    "nlupp_slots": ("nlupp", partial(_nlupp, "slots")),
    "powerplay11": ("hint3", partial(_hint3, "powerplay11")),
    "smp2019": ("smp2019", partial(_files, "train.json", "dev.json", "test.json")),
    "sofmattress": ("hint3", partial(_hint3, "sofmattress")),
    "thucnews": ("thucnews", _thucnews),
    "toutiao": ("toutiao", partial(_files, "train.txt", "dev.txt", "test.txt")),
    "trec": ("trec", _trec),
    "trec50": ("trec", partial(_trec, label_column="fine")),
}
