"""The preview's server. It holds the built files in memory, so it can serve nothing else."""

import contextlib
import multiprocessing
import socket
import sys
import threading
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing.connection import Connection
from typing import Any

from report.cli.served import Pages, Shown
from report.support.errors import InputError, system_failure
from report.support.workers import Worker

_HOST, _USUAL_PORT = "127.0.0.1", 8000


class PreviewServer:
    """Serves from a process of its own: it needs threads, and this one forks for each build."""

    def __init__(self, port: int | None) -> None:
        self._listener = _listen(port)
        self.address = f"http://{_HOST}:{self._listener.getsockname()[1]}/"
        receiver, self._sender = multiprocessing.Pipe(duplex=False)
        self._worker = Worker(partial(_serve, self._listener, receiver))
        receiver.close()

    def expect_build(self) -> None:
        self._send(None)

    def show(self, shown: Shown) -> None:
        self._send(shown)

    def _send(self, shown: Shown | None) -> None:
        try:
            self._sender.send(shown)
        except BrokenPipeError:
            self._worker.result()  # raises what ended it


def _listen(port: int | None) -> socket.socket:
    """Return a socket that listens on the port: by default the usual one, or else any."""
    listener = socket.socket()
    # This frees the port of a preview that has just ended. On Windows, which needs no such help,
    # it would let us share the port of one that still runs.
    if sys.platform != "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((_HOST, _USUAL_PORT if port is None else port))
        listener.listen()
    except OSError as error:
        listener.close()
        if port is None:
            return _listen(0)
        raise InputError(f"Port {port}: {system_failure(error)}. Choose another --port.") from None
    return listener


def _serve(listener: socket.socket, builds: Connection) -> None:
    """Answer requests with the files of the latest build that has been sent. None begins one."""
    pages = Pages()
    server = ThreadingHTTPServer((_HOST, 0), _handler_for(pages), bind_and_activate=False)
    server.socket.close()
    server.socket = listener
    threading.Thread(target=server.serve_forever, daemon=True).start()
    while True:
        if shown := builds.recv():
            pages.show(shown)
        else:
            pages.expect_build()


def _handler_for(pages: Pages) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            # Another site can make its own name lead here, and then read what comes back.
            is_local = self.headers.get("Host", "").partition(":")[0] in (_HOST, "localhost")
            with contextlib.suppress(ConnectionError):  # the page was closed meanwhile
                if not is_local:
                    return self.send_error(HTTPStatus.FORBIDDEN)
                answer = pages.answer(self.path)
                self.send_response(answer.status)
                if answer.location:
                    self.send_header("Location", answer.location)
                self.send_header("Content-Type", f"{answer.media_type}; charset=utf-8")
                self.send_header("Content-Length", str(len(answer.content)))
                self.send_header("Cache-Control", "no-store")
                self.end_headers()
                self.wfile.write(answer.content)

        def log_message(self, *_: Any, **__: Any) -> None:
            pass

    return Handler
