"""The agents' tools over MCP. A call reports its progress, and stops when it is cancelled."""

import asyncio
import json
import time
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.types import CallToolResult, TextContent, Tool, ToolAnnotations

from rankfilter.models.embedders import load_embedder
from rankfilter.models.rankers import prepare_quantized
from rankfilter.review.pruning import keep_expiring
from rankfilter.server import AT_ONCE, make_room
from rankfilter.support import threads
from rankfilter.support.progress import Progress, silent
from rankfilter.support.threads import in_thread
from rankfilter.tools import Tools
from rankfilter.workspace import Workspace

_REPORT_SECONDS = 1
_ONLY_LOOKING = ("explain", "brief")  # the others store a run, and may search or fetch


class _Server(MCPServer[Any]):
    """This server offers the tools exactly as function calling does, so that both check arguments alike."""

    def __init__(self, folder: Path) -> None:
        super().__init__("rankfilter", version=version("rankfilter"), log_level="WARNING")
        self._folder = folder

    async def list_tools(self) -> list[Tool]:
        tools = []
        for schema in Tools().schemas():
            function = schema["function"]
            only_looks = function["name"] in _ONLY_LOOKING
            hints = ToolAnnotations(
                read_only_hint=only_looks,
                destructive_hint=False,
                idempotent_hint=only_looks,
                open_world_hint=not only_looks,
            )
            tools.append(
                Tool(
                    name=function["name"],
                    description=function["description"],
                    input_schema=function["parameters"],
                    annotations=hints,
                )
            )
        return tools

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult:
        reply = await in_thread(
            lambda progress: Tools(self._folder, progress=progress).call(name, arguments),
            _reporter(context) if context else silent,
        )
        if "error" in reply:
            return CallToolResult(content=[TextContent(text=reply["error"])], is_error=True)
        text = reply.get("markdown") or json.dumps(reply, ensure_ascii=False)
        return CallToolResult(content=[TextContent(text=text)], structured_content=reply)


def serve(workspace: Workspace) -> None:
    """Serve the tools over standard input and output, until the client leaves.

    The workspace stays open, which spares each call the setting up of SQLite's write-ahead log.
    """

    async def run() -> None:
        make_room(AT_ONCE)
        await _Server(workspace.folder).run_stdio_async()

    keep_expiring(workspace)
    threads.start(lambda: _prepare_models(workspace))
    asyncio.run(run())


def _prepare_models(workspace: Workspace) -> None:
    """Get the models ready apart from any call, so that a client's cancel does not stop that.

    If it fails, the first call tries again, and says why.
    """
    policy = workspace.store.policies.active()[1]
    load_embedder(policy.embedder, silent)
    if policy.judge.entry_point == "local":
        prepare_quantized(silent)


def _reporter(context: Context[Any, Any]) -> Progress:
    """Return a callback that sends progress from a worker thread to the client.

    It counts its own reports, since the protocol wants a number that only grows, and a run does not know its
    total.
    """
    loop, steps = asyncio.get_running_loop(), count(1)
    last_activity, last_time = "", 0.0

    def report(activity: str, done: int, total: int) -> None:
        nonlocal last_activity, last_time
        if activity != last_activity or time.monotonic() - last_time >= _REPORT_SECONDS:
            last_activity, last_time = activity, time.monotonic()
            message = f"{activity}: {done:,} of {total:,}" if total else activity
            asyncio.run_coroutine_threadsafe(context.report_progress(next(steps), None, message), loop)

    return report
