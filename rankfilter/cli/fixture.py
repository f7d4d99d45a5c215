"""The commands that write labels as a test and replay it: fixture and check."""

from pathlib import Path

import click

from rankfilter.cli.options import Share, open_workspace, workspace_option
from rankfilter.cli.terminal import ProgressLine, say

_FLOOR = Share(0, 1)


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--split",
    type=Share(0, 1, max_open=True),
    default=0,
    metavar="SHARE",
    help="Hold this share of the questions back as a test part.",
)
@workspace_option
def fixture(folder: Path, split: float) -> None:
    """Write your labels, their scores and their policy to DIR, with a test that replays them."""
    from rankfilter.decisions.pool import Pool
    from rankfilter.fixtures.fixture import build, check_folder, material, write
    from rankfilter.pipeline.judge import score_pool
    from rankfilter.support.text import counted

    workspace = open_workspace()
    check_folder(folder)
    pool, policy = material(workspace.store, Pool.of_runs(workspace.store, workspace.store.runs.all()))
    score_pool(workspace, pool, policy.judge, ProgressLine())
    write(folder, build(workspace, pool, policy, split))
    say(
        f"Wrote {counted(len(pool), 'labelled candidate')} to {folder}. Replay them with: "
        f"rankfilter check {folder}"
    )


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--min-recall", type=_FLOOR, metavar="R", help="Default: the manifest's floor.")
@click.option("--min-precision", type=_FLOOR, metavar="P", help="Default: the manifest's floor.")
@click.option("--policy", "policy_file", metavar="FILE", help="Default: the fixture's policy.toml.")
@click.option("--part", type=click.Choice(["tuning", "test"]), help="Only this part of a split fixture.")
@click.option(
    "--rescore",
    is_flag=True,
    help="Ask the policy's embedder and judge, instead of using the recorded scores.",
)
@click.option(
    "--record", is_flag=True, help="Accept a change: score again, and store the scores and new floors."
)
@workspace_option
def check(
    folder: Path,
    min_recall: float | None,
    min_precision: float | None,
    policy_file: str | None,
    part: str | None,
    rescore: bool,
    record: bool,
) -> None:
    """Replay the fixture DIR offline. Names each changed decision, and exits 1 below a floor."""
    from rankfilter.domain.policy import load_policy
    from rankfilter.fixtures import record as recording
    from rankfilter.fixtures import replay
    from rankfilter.fixtures.fixture import POLICY
    from rankfilter.support.decoding import decode, read_bytes

    replay.read_manifest(folder)  # "no fixture" says more than "no policy"
    policy = load_policy(policy_file or folder / POLICY)

    def rescored(rows: list[replay.Recorded]) -> list[replay.Recorded]:
        return replay.rescore(open_workspace(), rows, policy, ProgressLine())

    if record:
        if part or min_recall is not None or min_precision is not None:
            raise click.UsageError("--record rewrites the whole fixture, so leave out --part and the floors.")
        text = policy.to_toml() if policy_file else decode(read_bytes(folder / POLICY), POLICY)
        say("\n".join(recording.record(folder, policy, text, None if policy.judge.is_imported else rescored)))
        return
    results = replay.check(folder, policy, part, min_recall, min_precision, rescored if rescore else None)
    passed = True
    for result in results:
        say("\n".join(result.lines))
        passed &= result.passed
    raise SystemExit(0 if passed else 1)
