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


def completion(text, finish="stop", usage=(100, 10), model="small-served", **message):
    choice = {
        "index": 0,
        "finish_reason": finish,
        "message": {"role": "assistant", "content": text} | message,
    }
    counts = usage and {"prompt_tokens": usage[0], "completion_tokens": usage[1]}
    return 200, {"model": model, "choices": [choice], "usage": counts}


def cells(message, text):
    """A criterion that ends in a word, such as "wax", is met by "It has wax", and not by "It lacks wax"."""
    found = {}
    for label, criterion in message.get("criteria", {}).items():
        said = re.search(rf"It (has|lacks) {re.escape(criterion.rstrip('.').split()[-1])}\b[^.]*\.", text)
        verdict = {"has": "met", "lacks": "not met"}[said[1]] if said else "unclear"
        found.setdefault("criteria", {})[label] = {"quote": said[0] if said else "", "verdict": verdict}
    for label, field in message.get("fields", {}).items():
        said = re.search(rf"Its {re.escape(field.partition(':')[0])} is ([^.]+)\.", text)
        found.setdefault("fields", {})[label] = {
            "quote": said[0] if said else "",
            "value": said[1] if said else "",
        }
    return found


def usual_answer(message):
    if "candidates" in message:
        entries = [
            {"id": c["id"], "reason": f"About {c['title']}.", "score": grade(c)} | cells(message, c["text"])
            for c in message["candidates"]
        ]
        return {"judgments": entries}
    if "most_queries" in message:
        return {"queries": ["nectar drying", message["question"], "comb capping", "forager bees"]}
    if "query" in message:
        return {
            "quotes": [re.findall(r"Bees.*?\.", message["text"])[0]],
            "extract": "Bees dry nectar.",
        } | cells(message, message["text"])
    return (
        {"reason": "It is about bees.", "useful": "yes"}
        if "Bees" in message["text"]
        else {"reason": "No bees.", "useful": "no"}
    )


class FakeLlm(LoopbackServer):
    """Gives each candidate the grade in its text, and finds a page useful if it speaks of bees.

    `script` holds replies to give first: the message's text; a status, a body and perhaps headers; or None
    for the usual. `rule` may give such a reply to any request. After `hold_after` it waits for `release`.
    """

    def __init__(self):
        self.requests = []
        self.script = []
        self.rule = lambda request: None
        self.hold_after = None
        self.release = threading.Event()
        self._counting = threading.Lock()

    @property
    def url(self):
        return f"{self.address}/v1"

    def __exit__(self, *details):
        self.release.set()
        super().__exit__(*details)

    def answer(self, http):
        if http.command == "GET":
            return 200, {}, b'{"data": [{"id": "small"}, {"id": "large"}]}'
        request = Request(
            json.loads(http.body), {name.lower(): value for name, value in http.headers.items()}
        )
        with self._counting:
            self.requests.append(request)
            held = self.hold_after is not None and len(self.requests) > self.hold_after
            reply = self.script.pop(0) if self.script else None
        if held:
            self.release.wait(120)
        reply = reply or self.rule(request) or json.dumps(usual_answer(request.message))
        if isinstance(reply, str):
            reply = completion(reply, model=f"{request.body['model']}-served")
        status, body, *headers = reply
        text = body if isinstance(body, str) else json.dumps(body)
        return status, dict(*headers, **{"Content-Type": "application/json"}), text.encode()
