"""The one exception that the package raises for a caller's mistake."""

from importlib.util import find_spec


class UserError(ValueError):
    """A fault in the caller's files, options or set-up. The message says what to fix."""


def require_extra(extra: str, feature: str, *modules: str) -> None:
    """Refuse a `feature` whose `modules`, which that extra installs, are missing."""
    if not all(map(find_spec, modules)):
        raise UserError(f"{feature} needs an extra: pip install 'tfshorttext[{extra}]'")
