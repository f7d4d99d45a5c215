"""The service beside callers that stall."""

import json
import resource
import socket
from contextlib import ExitStack

from tests.server.serving import Service
from tests.server.stalling import stalled
from tests.support import NO_JUDGE, QUESTION, bee_hits, wait_until


def test_stalled_requests_keep_nobody_out_and_an_unread_reply_holds_its_place_but_not_the_end(workspace):
    workspace.store.policies.activate(NO_JUDGE, "first")
    call = {"question": QUESTION, "hits": bee_hits(2)}
    most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        service = stack.enter_context(Service("--max-calls", 1, descriptors=256))
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(most[0], 1024), most[1]))
        connections = [stack.enter_context(stalled(service.port, number)) for number in range(300)]
        assert service.post("/v1/filter", call).json()["count"] == 2
        connections[-2].settimeout(60)
        assert connections[-2].recv(1) == b""  # its headers never ended

        padded = [{"text": "Bees make honey.", "extra": "x" * 9_000_000}]
        body = json.dumps({"query": QUESTION, "documents": padded, "return_documents": True}).encode()
        deaf = stack.enter_context(socket.create_connection(("127.0.0.1", service.port)))
        head = (
            "POST /rerank HTTP/1.1\r\nHost: localhost\r\nContent-Type: "
            f"application/json\r\nContent-Length: {len(body)}"
        )
        deaf.sendall(head.encode() + b"\r\n\r\n" + body)
        assert deaf.recv(12) == b"HTTP/1.1 200"
        assert service.post("/v1/filter", call).status_code == 429
        service.process.terminate()
        wait_until(lambda: service.process.poll() is not None)


def test_rerank_obeys_an_option_however_it_is_spelt_or_refuses_it(workspace):
    request = {"query": QUESTION, "documents": ["Bees make honey from nectar."]}
    with Service() as service:
        assert (
            service.post("/rerank", request | {"noStore": True, "max_chunks_per_doc": 1}).json()["run"]
            is None
        )
        refused = service.post("/v2/rerank", request | {"criteria": "It is a trial"})
        assert refused.status_code == 422 and "/v1/filter" in refused.json()["message"]
    assert not workspace.store.runs.all()
