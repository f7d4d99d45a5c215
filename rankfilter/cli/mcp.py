from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from typing import Any

import click

from rankfilter.cli.options import open_workspace, workspace_option
from rankfilter.errors import RankfilterError


@click.command()
@workspace_option
def mcp() -> None:
    """Serve the tools search, filter and explain to an agent, by MCP over standard input and output."""
    from mcp.server import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError

    from rankfilter.tools import Tools

    def telling(tool: Callable[..., dict[str, Any]]) -> Callable[..., dict[str, Any]]:
        @wraps(tool)
        def call(**arguments: Any) -> dict[str, Any]:
            try:
                return tool(**arguments)
            except RankfilterError as error:
                raise ToolError(str(error)) from error  # the SDK hides any other error's text

        return call

    tools, server = (
        Tools(open_workspace().folder),
        MCPServer("rankfilter", version=version("rankfilter"), log_level="WARNING"),
    )
    for tool in (tools.search, tools.filter, tools.explain):
        server.tool()(telling(tool))
    server.run()
