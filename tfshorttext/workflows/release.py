"""Where a trained model goes, and what it must pass to become the live version."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tfshorttext.data.duplicates import sentences
from tfshorttext.data.examples import Examples, Splits
from tfshorttext.errors import UserError
from tfshorttext.export.card import write_records
from tfshorttext.export.manifest import (
    Manifest,
    Verdict,
    live_version,
    read_manifest,
    write_manifest,
)
from tfshorttext.export.session import LocalRunner
from tfshorttext.export.versions import publish, require_output_folder
from tfshorttext.tasks.task import Contents
from tfshorttext.training.locks import locked
from tfshorttext.workflows.known_rows import keep_examples
from tfshorttext.workflows.succession import (
    carry_over,
    report_changes,
    require_successor,
    stored_contents,
)
from tfshorttext.workflows.trained_model import Model, load

log = logging.getLogger("tfshorttext")

# TF Serving looks only at the numbered folders directly in a model's folder.
UNPUBLISHED = "unpublished"


@dataclass(frozen=True)
class Release:
    out: Path
    # Whether another task, or the loss of most labels, is what the user wants.
    replace: bool = False
    # For `--only-if-better`: the rows on which it must score as well as the live version.
    judging: Examples | None = None
    # A model whose added words it takes over, beside those of the live version.
    teacher: Path | None = None
    # For `--keep-examples`: the rows that the export holds, for explanations.
    examples: Examples | None = None

    def check(self, task: str, contents: Contents) -> None:
        """Refuse, before any training, a model that could not be published."""
        require_output_folder(self.out)
        self._require_fit(live_version(self.out), task, contents)

    def publish(
        self,
        runner: LocalRunner,
        draft: Path,
        manifest: Manifest,
        measure: Callable[[Model], Manifest],
    ) -> Model:
        """Make a verified export the next version, or set it aside if it may not be.

        `runner` has `draft` loaded. `measure` gives the scores that its manifest records.
        """
        task, name = manifest["task"], self.out.resolve().name
        write_manifest(draft, manifest)
        if self.examples is not None:
            keep_examples(draft, self.examples)
        # No other version may appear between reading the live one and following it.
        with locked(self.out):
            live = live_version(self.out)
            sources = filter(None, (live, self.teacher))
            if [source for source in sources if carry_over(source, draft, manifest)]:
                runner = LocalRunner(draft)
            model = Model(runner, draft, manifest)
            manifest |= measure(model)
            try:
                contents = stored_contents(draft) if live else None
                # The live version may be another than the one that `check` saw.
                self._require_fit(live, task, contents)
                if live and self.judging is not None:
                    manifest["verdict"] = _judge(live, model, self.judging)
            except UserError as error:
                write_records(draft, name, manifest)
                raise UserError(f"{error} The model is in {self._set_aside(draft)}.") from error
            write_records(draft, name, manifest)
            passed = "verdict" not in manifest or manifest["verdict"]["passed"]
            version = publish(draft, self.out) if passed else self._set_aside(draft)
        if live:
            report_changes(live, task, contents)
        if not passed:
            log.warning(f"The new model scores below {live}, which stays the live version.")
        return Model(runner, version, read_manifest(version))

    def _require_fit(self, live: Path | None, task: str, contents: Contents | None) -> None:
        require_successor(live, task, contents, self.replace)
        if live is None or self.judging is None:
            return
        if read_manifest(live)["task"] != task:
            raise UserError(f"--only-if-better cannot compare with {live}, which has another task.")
        if not self.judging.rows:
            raise UserError(
                "--only-if-better needs rows that neither version was trained on, and "
                f"{live} may have seen any of the training rows. Give other rows as --test FILE "
                "or --dev FILE."
            )

    def _set_aside(self, draft: Path) -> Path:
        (self.out / UNPUBLISHED).mkdir(exist_ok=True)
        return publish(draft, self.out / UNPUBLISHED)


def rows_to_judge(splits: Splits) -> Examples:
    """The user's test rows, or else their dev rows, less any that this run trains on.

    Rows that a run holds out by itself will not do, because the live version may know them.
    """
    part = splits.test or splits.dev or splits.train.with_rows([])
    known = set(map(sentences, splits.train.rows))
    unseen = part.with_rows(row for row in part.rows if sentences(row) not in known)
    if left_out := len(part) - len(unseen):
        log.warning(f"The comparison leaves out {left_out:,} rows that are also training rows.")
    return unseen


def _judge(live: Path, new: Model, rows: Examples) -> Verdict:
    from tfshorttext.workflows.compare import compare_models

    comparison = compare_models(load(live), new, rows)
    decisive = [(name, comparison["metrics"][name]) for name in comparison["decided_by"]]
    fallen = [(name, scores) for name, scores in decisive if scores["difference"] < 0]
    name, scores = (fallen or decisive)[0]
    log.info(
        f"Against version {live.name}, on {len(rows):,} rows: "
        f"{len(comparison['fixed']):,} fixed, {len(comparison['broken']):,} broken."
    )
    return Verdict(
        against=live.name, metric=name, old=scores["old"], new=scores["new"], passed=not fallen
    )
