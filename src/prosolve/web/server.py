"""Serving the page to this machine alone."""

import socket

import uvicorn

from prosolve.errors import InputError
from prosolve.files import Location
from prosolve.web.app import create_app


def serve(port: int, model: Location | None, puzzle_model: Location | None) -> None:
    if not 0 <= port < 2**16:
        raise InputError(f"the port must be from 0 to 65535, not {port}")
    app = create_app(model, puzzle_model)
    with socket.create_server(("127.0.0.1", port)) as listener:
        # A reply's headers and body are sent apart, and the body must not wait for a receipt.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        print(f"Open http://127.0.0.1:{listener.getsockname()[1]}/ (Ctrl-C stops it)", flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
