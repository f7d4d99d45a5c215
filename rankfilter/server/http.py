"""Starting the HTTP service."""

import logging
import signal
import socket
from contextlib import suppress

import uvicorn

from rankfilter.domain.addresses import is_loopback
from rankfilter.errors import RankfilterError
from rankfilter.models.rankers import quantized_ranker
from rankfilter.pipeline.call import Call, answer, failure_of
from rankfilter.review.pruning import keep_expiring
from rankfilter.server.connections import ACCEPTED_AT_ONCE, Connections, Listener
from rankfilter.server.guard import TOKEN_VARIABLE
from rankfilter.server.routes import service
from rankfilter.support.progress import Progress
from rankfilter.workspace import Workspace

log = logging.getLogger("rankfilter")

_LAST_SECONDS = 25  # for the calls in flight; container platforms kill a process 30 s after SIGTERM


def serve(
    workspace: Workspace, host: str, port: int, at_once: int, store_share: float, progress: Progress
) -> None:
    """Load the models, and serve HTTP until the process is stopped. Beyond loopback, a token is required."""
    token = workspace.variables.get(TOKEN_VARIABLE)
    if not token and not is_loopback(host):
        raise RankfilterError(
            f"It will not listen on {host} without a token; set {TOKEN_VARIABLE} to a long random text."
        )
    _load_models(workspace, progress)
    try:
        listening = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise RankfilterError(
            f"Cannot listen on {host}, port {port} ({error.strerror}); choose another --port or --host."
        ) from error
    listening = Listener(fileno=listening.detach())
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    log.info("Serving on http://%s:%d", f"[{host}]" if ":" in host else host, listening.getsockname()[1])
    keep_expiring(workspace)
    # uvicorn finishes the calls in flight, and then raises the signal again.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    connections = Connections()
    config = uvicorn.Config(
        service(workspace, token, at_once, store_share, connections),
        log_level="warning",
        loop="asyncio",
        http=connections.protocol(),
        ws="none",
        proxy_headers=False,  # a connection goes by its own address
        backlog=ACCEPTED_AT_ONCE,
        timeout_graceful_shutdown=_LAST_SECONDS,
    )
    with workspace, suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listening])


def _load_models(workspace: Workspace, progress: Progress) -> None:
    """Load the active policy's models by making a trial call, which is not stored and asks no service."""
    policy = workspace.store.policies.active()[1]
    if policy.judge.entry_point == "local":
        quantized_ranker(progress)
    elif policy.judge.is_llm:
        import rankfilter.llm.wire  # noqa: F401 (it takes a second)

        policy = policy.changed(judge={"model": "none"})
    hit = {"snippet": "A trial of the models, which this service makes each time that it starts."}
    policy = policy.changed(min_embedding=0, rules={"min_snippet_chars": 0}, reading={"max_pages": 0})
    trial = Call(question="Are the models loaded?", hits=[hit], policy=policy, no_store=True)
    log.disabled = True  # nobody asked for this run, so its stages would only confuse the log
    try:
        failure = failure_of(answer(workspace, trial, "agent", progress))
    finally:
        log.disabled = False
    if failure:
        raise RankfilterError(failure)
