"""Keeping other sites, and oversized requests, away from a server on the user's own machine."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 500_000
_OWN_HOST = re.compile(r"(?:127\.0\.0\.1|localhost)(?::\d+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)


def _refusal(headers: Headers) -> JSONResponse | None:
    host, size = headers.get("host", ""), int(headers.get("content-length", 0))
    # A site can point a name of its own at 127.0.0.1, so the name is checked as well.
    if not _OWN_HOST.fullmatch(host) or headers.get("origin", f"http://{host}") != f"http://{host}":
        status, message = 403, "only this machine's own page may use this server"
    elif "transfer-encoding" in headers:
        status, message = 411, "a request must state its length"
    elif size > MAX_REQUEST_BYTES:
        status = 413
        message = f"the request has {size:,} bytes and the limit is {MAX_REQUEST_BYTES:,}"
    else:
        return None
    return JSONResponse({"error": message}, status)
