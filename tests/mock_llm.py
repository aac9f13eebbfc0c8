"""A mock of an OpenAI-compatible server."""

import json
from http.server import BaseHTTPRequestHandler

KEY = "madeUpKeyForTheseTests"
SILENCE = None


def completion(content, finish_reason="stop"):
    message = {"role": "assistant", "content": content}
    return 200, json.dumps({"choices": [{"message": message, "finish_reason": finish_reason}]})


class Handler(BaseHTTPRequestHandler):
    """Gives the server's replies in turn, and then the last one again and again."""

    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append({**request, "path": self.path, "key": self.headers["Authorization"]})
        reply = server.replies[min(len(server.requests), len(server.replies)) - 1]
        if reply is SILENCE:
            server.closing.wait()
            return
        status, body = completion(reply) if isinstance(reply, str) else reply
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if body[:1] == "<" else "application/json")
        self.send_header("Retry-After", "0.001")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass
