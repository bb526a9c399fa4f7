"""Model-written messages on everyday topics, which stand in for those that fit no intent."""

from importlib.resources import files


def everyday_messages(language: str) -> list[str]:
    """`language` is "zh" or "en"."""
    return files(__name__).joinpath(f"{language}.txt").read_text("utf-8").splitlines()
