"""What a new version adds to the live one and takes away, and when that is too much."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tfshorttext.errors import UserError
from tfshorttext.export.manifest import Manifest, read_manifest
from tfshorttext.tasks.registry import TASKS
from tfshorttext.tasks.task import Contents, Item

log = logging.getLogger("tfshorttext")

# Among very few labels or entries, an everyday edit is already most of them.
_ALWAYS_ALLOWED = 2
_LISTED_CHARACTERS, _NAME_CHARACTERS = 2000, 60


@dataclass(frozen=True)
class Change:
    """How the items of one kind, such as "labels", differ between two versions."""

    kind: str
    before: int
    added: list[Item]
    removed: list[Item]
    edited: list[Item]

    @property
    def drastic(self) -> bool:
        size = len(self.added) + len(self.removed)
        return len(self.removed) > self.before / 2 and size > _ALWAYS_ALLOWED

    def lines(self) -> list[str]:
        groups = {"added": self.added, "removed": self.removed, "changed": self.edited}
        return [
            f"{self.kind.capitalize()} {verb} ({len(items):,}): {_listed(items)}"
            for verb, items in groups.items()
            if items
        ]


def require_successor(
    live: Path | None, task: str, contents: Contents | None, replace: bool
) -> None:
    """Refuse a model that the clients of the `live` version would not expect."""
    if live is None or replace:
        return
    remedy = "Give --out another folder, or add --replace if that is what you want."
    if (old_task := read_manifest(live)["task"]) != task:
        served = "A server of that folder would switch to the new model at once."
        raise UserError(f"{live} is for {old_task}, and this is for {task}. {served} {remedy}")
    for change in _changes(live, contents):
        if change.drastic:
            lost = f"{len(change.removed):,} of the {change.before:,} {change.kind} of {live}"
            raise UserError("\n".join([f"This would remove {lost}.", *change.lines(), remedy]))


def report_changes(live: Path, task: str, contents: Contents | None) -> None:
    if (old_task := read_manifest(live)["task"]) != task:
        log.warning(f"The task changes from {old_task} to {task}.")
    for change in _changes(live, contents):
        level = logging.WARNING if change.removed else logging.INFO
        for line in change.lines() or [f"The {change.kind} are those of version {live.name}."]:
            log.log(level, line)


def carry_over(source: Path, draft: Path, manifest: Manifest) -> bool:
    """Give a draft what users added to `source`, note it in `manifest`, and say if it changed."""
    try:
        added = TASKS[read_manifest(source)["task"]].carry_over(source, draft)
    except UserError as error:
        log.warning(f"No added words are carried forward. {error}")
        return False
    if added:
        manifest.setdefault("additions", []).append({"from_version": source.name, "added": added})
    return bool(added)


def stored_contents(version: Path) -> Contents | None:
    """None if they cannot be read. Training again is how a damaged version is put right."""
    manifest = read_manifest(version)
    try:
        return TASKS[manifest["task"]].stored_contents(version, manifest)
    except UserError as error:
        log.warning(f"The two versions' contents are not compared. {error}")
        return None


def _changes(live: Path, contents: Contents | None) -> list[Change]:
    if contents is None or (stored := stored_contents(live)) is None:
        return []
    both = ((kind, stored.get(kind, []), contents.get(kind, [])) for kind in stored | contents)
    return [_change(kind, old, new) for kind, old, new in both if old or new]


def _change(kind: str, old: Sequence[Item], new: Sequence[Item]) -> Change:
    old_parts, new_parts = set().union(*old), set().union(*new)
    same = set(map(frozenset, old))
    kept = [item for item in new if not old_parts.isdisjoint(item)]
    return Change(
        kind,
        len(old),
        added=[item for item in new if old_parts.isdisjoint(item)],
        removed=[item for item in old if new_parts.isdisjoint(item)],
        edited=[item for item in kept if frozenset(item) not in same],
    )


def _listed(items: Sequence[Item]) -> str:
    names: list[str] = []
    room = _LISTED_CHARACTERS
    for name, *_ in items:
        if room < 0:
            return f"{', '.join(names)}, and {len(items) - len(names):,} more"
        names.append(" ".join(name[:_NAME_CHARACTERS].split()))
        room -= len(names[-1]) + 2
    return ", ".join(names)
