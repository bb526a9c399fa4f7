"""Finding a public data set's files: in the user's folder, in the cache, or at their source."""

import logging
import os
from pathlib import Path
from urllib.parse import quote

from tfshorttext.data.datasets.catalogue import CORPORA
from tfshorttext.errors import UserError

log = logging.getLogger("tfshorttext")


def corpus_folder(name: str, data_dir: str | os.PathLike[str] | None) -> Path:
    """The folder with all of a corpus's files. Nothing is downloaded if `data_dir` is given."""
    corpus = CORPORA[name]
    if data_dir is None and corpus.url:
        return _download(name)
    if data_dir is None:
        raise UserError(f"{name} has no source to download from. {_how_to_get(name)}")
    root = Path(data_dir).expanduser()
    folder = root / name if (root / name).is_dir() else root
    for file in corpus.files:
        if not (folder / file).is_file():
            raise UserError(f"{root / name / file}: no such file. {_how_to_get(name)}")
    return folder


def _how_to_get(name: str) -> str:
    corpus = CORPORA[name]
    if corpus.url:
        return f"Leave out --data-dir to download {name}, or get its files from {corpus.url}"
    return (
        f"{corpus.home}, save {', '.join(corpus.files)} in DATA/{name}, and pass --data-dir DATA."
    )


def _download(name: str) -> Path:
    import pooch

    corpus = CORPORA[name]
    folder = Path(os.environ.get("TFSHORTTEXT_CACHE") or pooch.os_cache("tfshorttext")) / name
    log.info("%s is by %s Its files are kept in %s.", name, corpus.terms, folder)
    pooch.get_logger().setLevel(logging.WARNING)
    for file, sha256 in corpus.files.items():
        url = corpus.url + quote(corpus.remote_names.get(file, file))
        path = folder / file
        try:
            pooch.retrieve(url, f"sha256:{sha256}", path.name, path.parent, progressbar=True)
        except (OSError, ValueError) as error:
            cause = error if isinstance(error, OSError) else "its SHA-256 is not the pinned one"
            raise UserError(
                f"Could not download {url}: {cause}. Try again, or save it as DATA/{name}/{file} "
                "and pass --data-dir DATA."
            ) from error
    return folder
