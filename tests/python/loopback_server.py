"""A JSON server on the loopback interface, scripted by the test that starts it."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


@contextmanager
def serve(answer):
    """Yields an object with `url` and `requests`.

    `answer(request)` returns a status, a body (bytes, or a value to send as JSON) and any number
    of (name, value) headers. None drops the connection.
    """
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.respond(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

        def do_GET(self):
            self.respond(None)

        def respond(self, body):
            request = SimpleNamespace(path=self.path, headers=self.headers, body=body)
            requests.append(request)
            if (reply := answer(request)) is None:
                return
            status, content, *headers = reply
            self.send_response(status)
            for name, value in headers:
                self.send_header(name, value)
            # A client that was stopped has hung up.
            with suppress(ConnectionError):
                self.end_headers()
                is_raw = isinstance(content, bytes)
                self.wfile.write(content if is_raw else json.dumps(content).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", requests=requests)
        finally:
            server.shutdown()
