"""The commands. Each imports the library only when it runs, so that --help answers at once."""

import errno
import gc
import io
import sys
from typing import Any

import click

from rankfilter.cli.app import app
from rankfilter.cli.brief import brief, prisma
from rankfilter.cli.calibrate import calibrate
from rankfilter.cli.compare import compare
from rankfilter.cli.export import export
from rankfilter.cli.files import index, preview
from rankfilter.cli.fixture import check, fixture
from rankfilter.cli.import_ import import_
from rankfilter.cli.options import workspace_option
from rankfilter.cli.policy import policy
from rankfilter.cli.run import batch, run
from rankfilter.cli.serving import mcp, metrics, serve
from rankfilter.cli.simulate import simulate
from rankfilter.cli.terminal import printable, show_log
from rankfilter.cli.upkeep import backup, doctor, prune, restore
from rankfilter.errors import RankfilterError


class Commands(click.Group):
    """This group of commands reports expected errors as one message, without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RankfilterError as error:
            raise click.ClickException(printable(str(error))) from error
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES):
                raise
            place = error.filename or "the output"
            raise click.ClickException(
                f"Cannot write {place} ({error.strerror}); check the space and rights there."
            ) from error


@click.group(
    cls=Commands,
    commands=[
        *(app, backup, batch, brief, calibrate, check, compare, doctor, export, fixture, import_),
        *(index, mcp, metrics, policy, preview, prisma, prune, restore, run, serve, simulate),
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@workspace_option
@click.option(
    "--log-format",
    type=click.Choice(["text", "json"]),
    default="text",
    envvar="RANKFILTER_LOG_FORMAT",
    show_envvar=True,
    help="How stages and warnings are written to standard error.",
)
@click.version_option(package_name="rankfilter")
@click.pass_context
def main(context: click.Context, log_format: str) -> None:
    """The source filter that people can check. With no command, this starts the app."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # the output is data, whatever the locale
    gc.set_threshold(100_000)  # at the default, looking for cycles takes a third of reading a large run
    show_log(as_json=log_format == "json")
    if context.invoked_subcommand is None:
        context.invoke(app)
