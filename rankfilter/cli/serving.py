"""The commands for other programs: serve, mcp and metrics."""

import click

from rankfilter.cli.options import Share, open_workspace, workspace_option
from rankfilter.cli.terminal import ProgressLine, say
from rankfilter.server import AT_ONCE


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="Beyond loopback, set RANKFILTER_TOKEN.")
@click.option(
    "--max-calls", type=click.IntRange(1, 1_000), default=AT_ONCE, show_default=True, help="Calls at once."
)
@click.option(
    "--store-share", type=Share(0, 1), default=1.0, help="Store only this random share of the calls."
)
@workspace_option
def serve(port: int, host: str, max_calls: int, store_share: float) -> None:
    """Serve the filter over HTTP, also as a reranker that speaks Cohere's protocol."""
    from rankfilter.server import http

    http.serve(open_workspace(), host, port, max_calls, store_share, ProgressLine())


@click.command()
@workspace_option
def mcp() -> None:
    """Serve the agents' tools, by MCP over standard input and output."""
    from rankfilter.server.mcp import serve

    serve(open_workspace())


@click.command()
@workspace_option
def metrics() -> None:
    """Print counts of the stored runs, and the alerts, in Prometheus' text format."""
    from rankfilter.monitor.prometheus import as_text

    say(as_text(open_workspace().store), nl=False)
