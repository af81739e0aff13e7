"""Serves the desk on loopback until Ctrl-C."""

import logging
import os
import secrets
import socket
from contextlib import suppress
from pathlib import Path

from waitress.server import create_server

from jointlab_grader.classroom.store import FOLDER, Store
from jointlab_grader.model.errors import UsageError
from jointlab_grader.review.app import create_app

USUAL_PORT = 8642
LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 4_000_000  # a mark for each of several thousand students


def serve(store: Store, port: int | None) -> int:
    listener = _listen(port)
    port = listener.getsockname()[1]
    token = _token(store.out / FOLDER / "review-token")
    app = create_app(store, token)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short wait is no news
    server = create_server(
        app, sockets=[listener], threads=8, max_request_body_size=MAX_REQUEST_BYTES
    )
    print(f"The marking desk for {store.homework.name} is open. Ctrl-C closes it.\n")
    print(f"    http://{LOOPBACK}:{port}/?token={token}\n")
    print("Give the link to staff only. On another machine, first run:")
    print(f"    ssh -N -L {port}:{LOOPBACK}:{port} {socket.gethostname()}", flush=True)
    with suppress(KeyboardInterrupt):
        server.run()
    return 0


def _listen(port: int | None) -> socket.socket:
    """The usual port if it is free, so that open pages find the desk again after a restart."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((LOOPBACK, 0))
        raise UsageError(
            f"cannot use port {port} ({error.strerror}); give another --port"
        ) from error


def _token(path: Path) -> str:
    """Kept for its owner's eyes only, so that the link outlives a restart."""
    with suppress(OSError):
        is_private = os.name == "nt" or not path.stat().st_mode & 0o077
        if is_private and len(token := path.read_text(encoding="ascii")) >= 32:
            return token
    token = secrets.token_urlsafe(24)
    with suppress(OSError):  # it is another user's, so this link lasts only for this run
        path.unlink(missing_ok=True)
        path.touch(mode=0o600, exist_ok=False)
        path.write_text(token, encoding="ascii")
    return token
