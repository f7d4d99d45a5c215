"""An OpenAI-compatible endpoint on loopback."""

import json
import re
import threading
from dataclasses import dataclass

from tests.support import LoopbackServer


@dataclass
class Request:
    body: dict
    headers: dict

    @property
    def system(self):
        return self.body["messages"][0]["content"]

    @property
    def message(self):
        return json.loads(self.body["messages"][-1]["content"])

    @property
    def candidates(self):
        return self.message["candidates"]


def grade(candidate):
    found = re.search(r"Grade (\d+)", candidate["text"])
    return int(found[1]) if found else 5


class FakeLlm(LoopbackServer):
    """Gives each candidate the grade in its text.

    `script` holds replies to give first: the message's text, a status and a body, or None for the usual.
    After `hold_after` requests it waits for `release`.
    """

    def __init__(self):
        self.requests = []
        self.script = []
        self.hold_after = None
        self.release = threading.Event()

    @property
    def url(self):
        return f"{self.address}/v1"

    def __exit__(self, *details):
        self.release.set()
        super().__exit__(*details)

    def answer(self, http):
        request = Request(
            json.loads(http.body), {name.lower(): value for name, value in http.headers.items()}
        )
        self.requests.append(request)
        if self.hold_after is not None and len(self.requests) > self.hold_after:
            self.release.wait(120)
        reply = self.script.pop(0) if self.script else None
        if reply is None:
            entries = [
                {"id": c["id"], "reason": f"About {c['title']}.", "score": grade(c)}
                for c in request.candidates
            ]
            reply = json.dumps({"judgments": entries})
        if isinstance(reply, str):
            choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": reply}}
            reply = (200, {"model": f"{request.body['model']}-served", "choices": [choice]})
        status, body = reply
        headers = {"Content-Type": "application/json", "retry-after-ms": 1}
        return status, headers, (body if isinstance(body, str) else json.dumps(body)).encode()
