"""The command that issues and applies certificates."""

import json

import click

from rankfilter.cli.options import SHARE, open_workspace, promise_options, workspace_option
from rankfilter.cli.terminal import ProgressLine, say
from rankfilter.domain.promises import Promise
from rankfilter.errors import RankfilterError


@click.command()
@promise_options
@click.option("--recall", type=SHARE, metavar="R", help="Default: the latest audit's, else 0.9.")
@click.option("--confidence", type=SHARE, metavar="C", help="Default: the latest audit's, else 0.95.")
@click.option("--judge", metavar="NAME", help="Audit this imported judge, in the place of the policy's.")
@click.option("--new", is_flag=True, help="Start an audit of all runs, even if an earlier one fits.")
@click.option(
    "--apply",
    "applies",
    is_flag=True,
    help="Use the certified policy: for the audited questions if the promise is pool, else for all.",
)
@workspace_option
def calibrate(
    promise: Promise,
    at_least: int,
    recall: float | None,
    confidence: float | None,
    judge: str | None,
    new: bool,
    applies: bool,
) -> None:
    """Print the certificate for the rules and judge in use as JSON, or what is still missing.

    It goes on with the latest audit that fits, or starts one. After an update of the judge, it scores that
    audit's sample anew. Audits are labelled in the app.
    """
    from rankfilter.audits import applying, audit, certify, report
    from rankfilter.exchange.importing import imported_judge
    from rankfilter.workspace.sign_in import owner

    workspace = open_workspace()
    imported = imported_judge(workspace.store, judge) if judge else None
    try:
        state = audit.fitting(
            workspace, promise, (recall, confidence), at_least, ProgressLine(), new=new, judge=imported
        )
        certificate = certify.certify(workspace, state, ProgressLine())
    except audit.Missing as missing:
        say(json.dumps({"certified": False, "missing": str(missing)}, ensure_ascii=False, indent=2))
        if applies:
            raise RankfilterError(f"There is no certificate to apply. {missing}") from None
        return
    values = certify.as_json(workspace, certificate)
    for scores in ("sample", "typical"):  # they would scroll the guarantee away; the app's download has them
        values.pop(scores, None)
    values["worth"] = " ".join(filter(None, (report.worth(values), report.small_gain(values))))
    say(json.dumps(values, ensure_ascii=False, indent=2))
    if applies:
        say(applying.apply(workspace, certificate, owner(workspace), ProgressLine()), err=True)
