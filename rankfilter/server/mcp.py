from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from rankfilter.errors import RankfilterError
from rankfilter.tools import Tools


def serve(workspace: Path) -> None:
    def telling(tool: Callable[..., dict[str, Any]]) -> Callable[..., dict[str, Any]]:
        @wraps(tool)
        def call(**arguments: Any) -> dict[str, Any]:
            try:
                return tool(**arguments)
            except RankfilterError as error:
                raise ToolError(str(error)) from error  # the SDK hides any other error's text

        return call

    tools, server = (
        Tools(workspace),
        MCPServer("rankfilter", version=version("rankfilter"), log_level="WARNING"),
    )
    for tool in (tools.search, tools.filter, tools.explain):
        server.tool()(telling(tool))
    server.run()
