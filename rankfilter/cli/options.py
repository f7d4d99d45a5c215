"""Options that commands share. --workspace may stand before or after any of them."""

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rankfilter.workspace import Workspace


def _remember(context: click.Context, _: click.Parameter, folder: str | None) -> None:
    """Keep --workspace in the context's `meta`, which a command shares with its subcommands."""
    if folder:
        context.meta["workspace"] = folder


class Share(click.FloatRange):
    """A Share is an option's number within a range. It also refuses NaN, which passes any range check."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


SHARE = Share(0.5, 0.999)

workspace_option = click.option(
    "--workspace",
    metavar="DIR",
    expose_value=False,
    callback=_remember,
    help="The folder of runs and labels. Default: RANKFILTER_WORKSPACE, else the platform's data folder.",
)


def pairs(texts: Iterable[str], form: str) -> dict[str, str]:
    """Parse texts of the form LEFT=RIGHT into a dict. `form` is how the error message spells that form."""
    if wrong := [text for text in texts if "=" not in text]:
        raise click.BadParameter(f"write {wrong[0]!r} as {form}.")
    return {left.strip(): right.strip() for left, _, right in (text.partition("=") for text in texts)}


def _columns(context: click.Context, _: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    """Parse --column into the name of the column for each field."""
    if not texts:
        return {}
    from rankfilter.sources.columns import HIT_FIELDS, LABELLED_FIELDS

    known = list(HIT_FIELDS)
    if context.command.name == "import":
        known += LABELLED_FIELDS
    synonyms = {"abstract": "snippet", "text": "snippet", "year": "date"}
    chosen = {
        synonyms.get(field.lower(), field.lower()): name for field, name in pairs(texts, "FIELD=NAME").items()
    }
    if unknown := chosen.keys() - set(known):
        raise click.BadParameter(f"there is no field {unknown.pop()!r}; use one of {', '.join(known)}.")
    return chosen


column_option = click.option(
    "--column",
    "columns",
    metavar="FIELD=NAME",
    multiple=True,
    callback=_columns,
    help="Read a field, such as title, snippet, url or date, from the column NAME; with no NAME, from none.",
)


def _only_for_enough(context: click.Context, _: click.Parameter, value: int) -> int:
    if value > 1 and context.params["promise"] != "enough":
        raise click.BadParameter("it goes only with --promise enough.")
    return value


def promise_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --promise and --at-least to a command."""
    promise = click.option(
        "--promise",
        type=click.Choice(["pool", "future", "enough"]),
        default="pool",
        is_eager=True,
        show_default=True,
        help="To miss little among these results, or on future questions; or a short context.",
    )
    at_least = click.option(
        "--at-least",
        type=click.IntRange(1, 100),
        default=1,
        metavar="M",
        callback=_only_for_enough,
        help="How many sources worth keeping a short context must hold.",
    )
    return promise(at_least(command))


def workspace_folder() -> str | None:
    """Return the folder that --workspace named, or None."""
    return click.get_current_context().meta.get("workspace")


def open_workspace() -> "Workspace":
    from rankfilter.workspace import Workspace

    return Workspace(workspace_folder())
