import random
import socket
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from rankfilter.decisions.snapshot import load
from rankfilter.domain.policy import Policy
from rankfilter.pipeline.run import begin, run_pipeline
from rankfilter.sources.files import records_source
from rankfilter.store.labels import Edit

QUESTION = "How do bees make honey?"
NO_JUDGE = Policy.checked({"judge": {"model": "none"}})
LLM_JUDGE = Policy.checked({"judge": {"model": "small"}})
WITH_RULES = LLM_JUDGE.changed(rules={"min_snippet_chars": 40, "max_age_days": 730})


def closed_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def bee_hits(count, grade=lambda number: 7):
    """Hits that pass the rules and the embedding. `FakeLlm` gives each the grade in its text."""
    return [
        {
            "id": f"h{number}",
            "title": f"Honey note {number:03}",
            "snippet": f"Bees turn nectar into honey by drying it in the comb. Grade {grade(number)}.",
            "url": f"https://hive{number % 3}.example/notes/{number}",
        }
        for number in range(count)
    ]


def labelled_rows(count, questions=1):
    """Every other one is a keep. The judge gives keeps 5 to 9, and drops 0 to 7."""
    grades = [5 + n % 5 if n % 2 else n % 8 + n % 3 % 2 for n in range(count)]
    return [
        hit
        | {
            "question": f"{QUESTION} Part {n // 2 % questions}",
            "label": "keep" if n % 2 else "drop",
            "judge_score": grades[n],
        }
        for n, hit in enumerate(bee_hits(count, grades.__getitem__))
    ]


def topic_rows(count):
    """The question favours the honey, but the reviewer keeps every third, on wax. An LLM gives all 7."""
    places = "valley coast orchard meadow island forest plateau garden moor delta".split()  # noqa: SIM905
    more = "spring rain wind clover heather smoke cedar copper linen slate barley moss flint willow".split()  # noqa: SIM905
    topics = (
        "Bees secrete wax, which chandlers cast into candles",
        "Bees make honey from nectar in the hive",
    )
    return [
        {
            "question": QUESTION,
            "id": f"r{n}",
            "title": f"Record {n} from the {places[n % 10]}",
            "snippet": f"{topics[n % 3 > 0]}, in {' and '.join(random.Random(n).sample(more, 3))}. Grade 7.",
            "label": "drop" if n % 3 else "keep",
        }
        for n in range(count)
    ]


def run_hits(workspace, hits, policy=None, question=QUESTION):
    """Runs them as a user would: under the question's policy, unless another is given."""
    sources = [records_source(hits)]
    job = begin(workspace, question, sources, policy, "api")
    run_pipeline(job, sources)
    return load(workspace.store, job.run_id)


def traffic(workspace, runs, change=lambda number, hit: hit):
    """Runs of new questions under the active policy, each on 20 of `labelled_rows`, from varied sites."""
    for _ in range(runs):
        run = len(workspace.store.runs.all())
        some = random.Random(run).sample(labelled_rows(130), 20)
        hits = [
            change(n, hit | {"url": f"https://hive{(run + n) % 30}.example/{n}", "question": ""})
            for n, hit in enumerate(some)
        ]
        run_hits(workspace, hits, workspace.store.policies.active()[1], f"{QUESTION} Part {run}")


def label(workspace, candidate, value, reviewer="first", field="label", **details):
    edit = Edit(uuid.uuid4().hex, candidate.id, field, value, **details)
    assert workspace.store.labels.record(edit, reviewer)
    return edit


def judge_scores(snapshot):
    return [snapshot.findings.judge_score(index) for index in range(len(snapshot.findings.candidates))]


def rows(workspace, sql):
    with workspace.store.runs._read() as db:
        return db.execute(sql).fetchall()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


class LoopbackServer:
    """A real HTTP server. Subclasses give `answer(request)`, which returns status, headers and a body,
    whole or in parts."""

    def __enter__(self):
        answer = self.answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, headers, body = answer(self)
                try:
                    self.send_response(status)
                    whole = isinstance(body, bytes)
                    for name, value in (({"Content-Length": len(body)} if whole else {}) | headers).items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    if self.command != "HEAD":
                        self.wfile.writelines([body] if whole else body)
                except ConnectionError:
                    pass  # the test killed the client

            do_HEAD = do_POST = do_GET

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64  # the default of 5 stalls a burst for a second

        self._server = Server(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
