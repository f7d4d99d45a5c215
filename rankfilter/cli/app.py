"""The command that starts the app."""

import os
import sys
from urllib.parse import urlsplit

import click

from rankfilter.cli.options import open_workspace, workspace_option
from rankfilter.cli.terminal import say
from rankfilter.errors import RankfilterError
from rankfilter.support.installed import APP_SCRIPT

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_EVERY_ADDRESS = ("0.0.0.0", "::")


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next that is free.")
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="Beyond loopback, sign-in must be set up."
)
@click.option(
    "--behind-proxy", is_flag=True, help="A proxy guards the app, so it may listen without sign-in."
)
@workspace_option
def app(port: int | None, host: str, behind_proxy: bool) -> None:
    """Start the app in your browser."""
    from rankfilter.workspace.sign_in import auth_secrets

    workspace = open_workspace()
    team = workspace.settings().team
    if team.oidc_url:
        auth_secrets(workspace)
    elif host not in _LOOPBACK and not behind_proxy:
        raise RankfilterError(
            f"The app has no sign-in, so it will not listen on {host}; set up [team] in rankfilter.toml, "
            "or add --behind-proxy if a proxy guards it."
        )
    os.environ["RANKFILTER_WORKSPACE"] = str(workspace.folder)
    say(f"Workspace: {workspace.folder}", err=True)

    from streamlit.web.cli import main as streamlit

    # As flags, these outrank any Streamlit settings in the environment. The rest are in .streamlit/.
    flags = [f"--server.address={host}", "--browser.gatherUsageStats=false"]
    if host in _EVERY_ADDRESS:  # or Streamlit asks an outside service for our address, only to print it
        flags.append(f"--browser.serverAddress={urlsplit(team.public_url).hostname or 'localhost'}")
    public = urlsplit(team.public_url).hostname
    if behind_proxy and not public:
        public = "*"
    if public:
        flags += [f"--server.allowedHosts={name}" for name in (*_LOOPBACK, public)]
    if port:
        flags.append(f"--server.port={port}")
    sys.argv = ["streamlit", "run", str(APP_SCRIPT), *flags]
    sys.setswitchinterval(0.001)  # else each of a page's queries waits 5 ms for a run in the background
    streamlit()
