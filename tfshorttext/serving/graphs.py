"""Which of an export's graphs TF Serving loads. One choice holds for all of a server's models."""

import logging
from collections.abc import Sequence

from tfshorttext.errors import UserError
from tfshorttext.export.manifest import read_manifest
from tfshorttext.runtime import start_tensorflow
from tfshorttext.serving.catalog import ServedModel

log = logging.getLogger("tfshorttext")


def wants_x86(models: Sequence[ServedModel]) -> bool:
    """Whether every model has the x86 graph, and its kernel passes the self-check here."""
    forms = {model.name: _form(model) for model in models}
    if "int8_x86" not in forms.values():
        if "int8" in forms.values():
            log.info("TF Serving runs an encoder faster if trained with encoder_export=int8_x86.")
        return False
    if lacking := [name for name, form in forms.items() if form != "int8_x86"]:
        log.warning(f"Using the portable graphs: there is no x86 graph in {', '.join(lacking)}.")
        return False
    start_tensorflow()
    from tfshorttext.export.x86 import kernel_works

    if not kernel_works():
        log.warning("Using the portable graphs: the int8 kernel fails its check on this machine.")
        return False
    log.info("Using the x86 graphs. This server loads only versions with encoder_export=int8_x86.")
    return True


def _form(model: ServedModel) -> str | None:
    version = model.current_version()
    try:
        return read_manifest(version).get("settings", {}).get("encoder_export") if version else None
    except UserError:
        return None
