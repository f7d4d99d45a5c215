import click

from rankfilter.cli.options import open_workspace, workspace_option


@click.command()
@workspace_option
def mcp() -> None:
    """Serve the agents' tools, by MCP over standard input and output."""
    from rankfilter.server.mcp import serve

    serve(open_workspace())
