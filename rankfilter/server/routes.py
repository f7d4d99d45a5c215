"""The HTTP service's routes, and its errors as JSON."""

import asyncio
import json
import random
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from prometheus_client import CONTENT_TYPE_LATEST
from prometheus_client.core import CounterMetricFamily
from starlette.exceptions import HTTPException

from rankfilter.decisions.trace import explanation
from rankfilter.domain.columns import checked_fields
from rankfilter.domain.records import Question
from rankfilter.errors import NotFound, RankfilterError, ServiceFailed, Unavailable
from rankfilter.monitor.prometheus import as_text
from rankfilter.pipeline.call import Call, answer, failure_of
from rankfilter.pipeline.run import checked_criteria, checked_question
from rankfilter.result import Result
from rankfilter.server import bodies, make_room, rerank
from rankfilter.server.connections import Connections
from rankfilter.server.guard import Guard, refusal
from rankfilter.support.progress import Progress
from rankfilter.support.text import one_line, shorten
from rankfilter.support.threads import in_thread
from rankfilter.workspace import Workspace

_STATUSES = {NotFound: 404, ServiceFailed: 502, Unavailable: 503}
_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": bodies.Failure},
    "5XX": {"model": bodies.Failure},
}


def service(
    workspace: Workspace, token: str, at_once: int, store_share: float, connections: Connections
) -> FastAPI:
    """Return the HTTP service as an ASGI app. It stores a random `store_share` of the calls."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        make_room(at_once)
        yield

    # Without the pages of documentation, which load scripts from elsewhere.
    app = FastAPI(
        title="rankfilter",
        version=version("rankfilter"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        responses=_FAILURES,
    )
    statuses = Counter[int]()
    successes = Counter[bool]()  # by whether they kept any source
    app.add_middleware(Guard, token=token, at_once=at_once, statuses=statuses, connections=connections)
    for kind in (RankfilterError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _failure)

    async def result_of(request: Request, no_store: bool, **arguments: Any) -> Result:
        """Answer a call in a worker thread, and cancel it if the caller hangs up."""
        # What is new is measured against stored runs, so such a call is never left to chance.
        unsampled = random.random() >= store_share and not arguments.get("only_new")
        call = Call(no_store=no_store or unsampled, **arguments)

        def work(progress: Progress) -> Result:
            result = answer(workspace, call, "agent", progress)
            # A question takes its first criteria even from a call that the sampling leaves unstored.
            if unsampled and not no_store and (call.criteria or call.fields):
                asked = Question(
                    0,
                    checked_question(call.question),
                    checked_criteria(call.criteria or ""),
                    fields=checked_fields(call.fields or {}),
                )
                workspace.store.questions.note(asked)
            return result

        working = asyncio.ensure_future(in_thread(work))
        gone = asyncio.ensure_future(request.receive())  # after the body, it can only be that the caller left
        await asyncio.wait((working, gone), return_when=asyncio.FIRST_COMPLETED)
        gone.cancel()
        if working.cancel():
            raise HTTPException(499, "The caller hung up.")
        result = working.result()
        if failure := failure_of(result):
            raise ServiceFailed(failure)
        successes[bool(result.count)] += 1
        return result

    async def context_of(request: Request, body: bodies.Filter | bodies.Search) -> Response:
        arguments = dict(body)
        everything = arguments.pop("all")
        return JSONResponse((await result_of(request, **arguments)).context(candidates=everything))

    @app.post("/v1/filter", response_model=bodies.Context)
    async def filter_hits(request: Request, body: bodies.Filter) -> Response:
        """Filter hits that you already have."""
        return await context_of(request, body)

    @app.post("/v1/search", response_model=bodies.Context)
    async def search(request: Request, body: bodies.Search) -> Response:
        """Search, and filter what comes."""
        return await context_of(request, body)

    @app.post("/v1/explain", response_model=bodies.Explanation)
    def explain(body: bodies.Explain) -> Response:
        """What became of one source in a run, and what would now."""
        return JSONResponse(explanation(workspace.store, body.run, body.url))

    @app.post("/rerank", response_model=bodies.Reranked)
    @app.post("/v1/rerank", response_model=bodies.Reranked)
    @app.post("/v2/rerank", response_model=bodies.Reranked)
    async def rerank_documents(request: Request, body: bodies.Rerank) -> Response:
        """Cohere's protocol. Dropped documents come last, scored below all that are kept."""
        hits = rerank.as_hits(body.documents, body.rank_fields)
        result = await result_of(
            request,
            body.no_store,
            question=rerank.as_question(body.query),
            hits=hits,
            top_n=body.top_n or None,
            closed=True,
            purpose=body.purpose,
        )
        options = {"filtered": body.model == "filter", "with_documents": bool(body.return_documents)}
        return _Echoing(rerank.reply(result, body.documents, body.top_n, **options))

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """The service listens only once its models are loaded."""
        return {"status": "ok"}

    @app.get("/metrics", response_class=PlainTextResponse)
    def metrics() -> Response:
        """The stored runs, and this process's calls, stored or not, in Prometheus' format."""
        calls = CounterMetricFamily("rankfilter_http_calls", "Calls since the start", labels=["status"])
        for status, count in sorted(statuses.copy().items()):
            calls.add_metric([str(status)], count)
        empty = CounterMetricFamily(
            "rankfilter_http_empty", "Successes that kept no source", successes[False]
        )
        return Response(as_text(workspace.store, [calls, empty]), media_type=CONTENT_TYPE_LATEST)

    return app


class _Echoing(JSONResponse):
    def render(self, content: Any) -> bytes:
        """Return JSON escaped to ASCII, since the caller's own documents may hold half a surrogate pair."""
        return json.dumps(content).encode()


async def _failure(_: Request, error: Exception) -> JSONResponse:
    """Return any error as a JSON response, with the status that fits it."""
    match error:
        case RankfilterError():
            return refusal(_STATUSES.get(type(error), 400), one_line(str(error)))
        case HTTPException():
            return refusal(error.status_code, error.detail)
        case RequestValidationError():
            first = error.errors()[0]
            if first["type"] == "json_invalid":
                return refusal(400, "The body is not valid JSON; send one object.")
            place = shorten(one_line(".".join(map(str, first["loc"][1:]))), 80) or "The body"
            return refusal(413 if first["type"] == "too_long" else 422, f"{place}: {first['msg']}.")
    return refusal(500, "rankfilter met a fault of its own; please report it with the log.")
