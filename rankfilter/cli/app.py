import os
import sys

import click

from rankfilter.bundled import APP_SCRIPT
from rankfilter.cli.options import open_workspace, workspace_option
from rankfilter.errors import RankfilterError

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next that is free.")
@click.option("--host", default="127.0.0.1", show_default=True, help="A loopback address.")
@workspace_option
def app(port: int | None, host: str) -> None:
    """Start the app in your browser."""
    if host not in _LOOPBACK:
        raise RankfilterError(
            f"The app has no sign-in, so it will not listen on {host}; leave --host out, "
            "and reach it from elsewhere through an SSH tunnel."
        )
    workspace = open_workspace()
    os.environ["RANKFILTER_WORKSPACE"] = str(workspace.folder)
    click.echo(f"Workspace: {workspace.folder}", err=True)

    from streamlit.web.cli import main as streamlit

    # As flags, these outrank any Streamlit settings in the environment. The rest are in .streamlit/.
    flags = [f"--server.address={host}", "--browser.gatherUsageStats=false"]
    sys.argv = ["streamlit", "run", str(APP_SCRIPT), *flags, *([f"--server.port={port}"] if port else [])]
    streamlit()
