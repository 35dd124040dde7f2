"""A model server on loopback, reached through real LiteLLM.

It speaks OpenAI's protocol, and Anthropic's, Gemini's and Ollama's on their own paths.
"""

import json
import math
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from redraft.models.config import ModelConfig
from redraft.models.gateway import Model


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        """All the messages' text."""
        contents = [message["content"] for message in self.body.get("messages", [])]
        return "\n\n".join(
            content if isinstance(content, str) else "\n\n".join(part["text"] for part in content)
            for content in contents
        )


@dataclass
class Response:
    """With a status of 400 or more, `text` is the error's message."""

    text: str = ""
    status: int = 200
    finish: str = "stop"
    delay: float = 0
    headers: dict = field(default_factory=dict)
    odds: dict | None = None
    """The first token's probabilities."""
    raw: bytes | None = None
    """A body to send in place of a reply."""
    hang_up: bool = False
    input_tokens: int | None = None


class StubServer:
    """`reply` takes a Request and gives a string, a Response, or a dict or list to send as JSON text."""

    def __init__(self):
        self.requests = []
        self.reply = lambda request: "OK"
        self._closing = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.stub = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def script(self, *replies):
        """Give these replies in order, and the last one from then on."""
        remaining = iter(replies)
        self.reply = lambda request: next(remaining, replies[-1])

    def config(self, **config):
        return ModelConfig(**{"name": "openai/stub", "api_base": self.url, **config})

    def model(self, ledger=None, stop=None, **config):
        return Model(self.config(**config), ledger, stop)

    def respond(self, request):
        self.requests.append(request)
        reply = self.reply(request)
        if not isinstance(reply, Response):
            reply = Response(reply if isinstance(reply, str) else json.dumps(reply))
        self._closing.wait(reply.delay)
        return reply


class MemoryLedger:
    """A call log for tests below the workspace."""

    def __init__(self):
        self.calls = []

    def record(self, call):
        self.calls.append(call)

    def recall(self, key, *, lasting):
        return next((call for call in self.calls if call.key == key and not call.error), None)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        response = self.server.stub.respond(request)
        if response.hang_up:
            return
        data = json.dumps(_body(request, response)).encode() if response.raw is None else response.raw
        headers = {"Content-Type": "application/json", "Content-Length": len(data), **response.headers}
        with suppress(ConnectionError):
            self.send_response(response.status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


def _body(request, response):
    if response.status >= 400:
        return {"error": {"message": response.text or "The stub was told to fail.", "type": "error"}}
    read, written = response.input_tokens or len(request.text) // 4 + 1, len(response.text) // 4 + 1
    message, cut = {"role": "assistant", "content": response.text}, response.finish == "length"
    if request.path.endswith("/api/chat"):
        counts = {"prompt_eval_count": read, "eval_count": written}
        return {"message": message, "done": True, "done_reason": response.finish, **counts}
    if request.path.endswith("/messages"):
        return {
            "id": "stub",
            "model": request.body["model"],
            "content": [{"type": "text", "text": response.text}],
            "stop_reason": "max_tokens" if cut else "end_turn",
            "usage": {"input_tokens": read, "output_tokens": written},
        }
    if ":generateContent" in request.path:
        content = {"role": "model", "parts": [{"text": response.text}]}
        return {
            "candidates": [{"content": content, "finishReason": "MAX_TOKENS" if cut else "STOP"}],
            "usageMetadata": {"promptTokenCount": read, "candidatesTokenCount": written},
        }
    choice = {"index": 0, "message": message, "finish_reason": response.finish}
    if response.odds:
        tokens = [
            {"token": token, "logprob": math.log(p), "bytes": None} for token, p in response.odds.items()
        ]
        choice["logprobs"] = {"content": [{**tokens[0], "top_logprobs": tokens}]}
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    return {
        "id": "stub",
        "object": "chat.completion",
        "model": request.body.get("model"),
        "choices": [choice],
        "usage": usage,
    }
