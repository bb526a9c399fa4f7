"""The one exception that the package raises for a caller's mistake."""


class UserError(ValueError):
    """A fault in the caller's files, options or set-up. The message says what to fix."""
