"""Running the preview server."""

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import uvicorn

from tfshorttext.errors import UserError
from tfshorttext.serving.preview.app import Explain, create_app
from tfshorttext.serving.preview.store import ModelStore

POLL_SECONDS = 1.0


def serve(
    folder: Path, host: str, port: int, on_ready: Callable[[], None], explain: Explain | None = None
) -> None:
    """Serve until interrupted. `on_ready` is called once the models are loaded."""
    with listen(host, port) as listener, preview_server(folder, explain) as server:
        on_ready()
        with suppress(KeyboardInterrupt):
            server.run([listener])


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise UserError(f"Cannot listen: {error.strerror}. Change --port or --host.") from error
    # Without this, each reply on a kept-alive connection waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def preview_server(folder: Path, explain: Explain | None = None) -> Iterator[uvicorn.Server]:
    """A server, not yet running, whose models follow `folder` until the block ends."""
    store, done = ModelStore(folder), threading.Event()
    store.refresh()
    if not store.models:
        raise UserError(f"No model in {folder} could be loaded. Train or copy it again.")

    def watch() -> None:
        while not done.wait(POLL_SECONDS):
            store.refresh()

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        # Uvicorn's own logging set-up would close every other log handler of the process.
        config = uvicorn.Config(create_app(store, explain), log_config=None, log_level="warning")
        yield uvicorn.Server(config)
    finally:
        done.set()
        watcher.join()
