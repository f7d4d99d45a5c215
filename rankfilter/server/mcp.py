"""The agents' tools over MCP. A call reports its progress, and stops when it is cancelled."""

import asyncio
import inspect
import time
from collections.abc import Awaitable, Callable
from functools import wraps
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError

from rankfilter.errors import RankfilterError
from rankfilter.server import AT_ONCE, make_room
from rankfilter.server.expiry import keep_expiring
from rankfilter.support.awaiting import in_thread
from rankfilter.support.progress import Progress
from rankfilter.tools import Tools
from rankfilter.workspace import Workspace

_REPORT_SECONDS = 1


def serve(workspace: Workspace) -> None:
    """The open workspace spares each call the setting up of SQLite's log."""
    tools, server = Tools(), MCPServer("rankfilter", version=version("rankfilter"), log_level="WARNING")
    for tool in (tools.search, tools.filter, tools.explain):
        server.tool()(_served(tool, workspace.folder))

    async def run() -> None:
        make_room(AT_ONCE)
        await server.run_stdio_async()

    keep_expiring(workspace)
    asyncio.run(run())


def _served(tool: Callable[..., dict[str, Any]], folder: Path) -> Callable[..., Awaitable[dict[str, Any]]]:
    @wraps(tool)
    async def call(context: Context, **arguments: Any) -> dict[str, Any]:
        def work(progress: Progress) -> dict[str, Any]:
            tools = Tools(folder)
            tools._progress = progress
            return dict(getattr(tools, tool.__name__)(**arguments))

        try:
            return await in_thread(work, _reporter(context))
        except RankfilterError as error:
            raise ToolError(str(error)) from error  # the SDK hides any other error's text

    # The SDK finds the context by its annotation, and leaves it out of the tool's schema.
    signature, context = (
        inspect.signature(tool),
        inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=Context),
    )
    call.__signature__ = signature.replace(parameters=[*signature.parameters.values(), context])  # type: ignore[attr-defined]
    call.__annotations__ = tool.__annotations__ | {"context": Context}
    return call


def _reporter(context: Context) -> Progress:
    """The protocol wants a number that only grows, and a run does not know its total."""
    loop, steps, last = asyncio.get_running_loop(), count(1), [("", 0.0)]

    def report(activity: str, done: int, total: int) -> None:
        if activity != last[0][0] or time.monotonic() - last[0][1] >= _REPORT_SECONDS:
            last[0] = (activity, time.monotonic())
            message = f"{activity}: {done:,} of {total:,}" if total else activity
            asyncio.run_coroutine_threadsafe(context.report_progress(next(steps), None, message), loop)

    return report
