"""Which version of the package a result comes from."""

import subprocess

from reproduction.trial import ROOT
from tfshorttext.errors import UserError


def package_commit() -> str:
    """The last commit that changed the package, with `+` if it has been edited since."""
    commit = _git("log", "-1", "--format=%H")[:7]
    return commit + "+" * bool(_git("status", "--porcelain"))


def _git(*arguments: str) -> str:
    command = ["git", *arguments, "--", "tfshorttext"]
    try:
        return subprocess.check_output(command, cwd=ROOT, text=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise UserError("A result names its commit, so run this in a git clone.") from error
