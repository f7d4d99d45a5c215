"""The command that compares judges on the stored labels."""

import json
from dataclasses import replace
from typing import Any

import click

from rankfilter.cli.options import open_workspace, workspace_option
from rankfilter.cli.terminal import ProgressLine, log, say, warn
from rankfilter.errors import RankfilterError


@click.command()
@click.option(
    "--policy",
    "names",
    metavar="FILE",
    multiple=True,
    help="A policy file, a preset or a stored policy's number. The others are compared with the first.",
)
@click.option("--judge", "judges", metavar="NAME", multiple=True, help="An imported judge. May be repeated.")
@workspace_option
def compare(names: tuple[str, ...], judges: tuple[str, ...]) -> None:
    """Print judges side by side on your labels, as JSON. One alone is compared with the active policy.

    Whatever a judge has not scored yet is scored first. Each gain is a look at the test part, and is counted.
    """
    from rankfilter.decisions.describe import judge_label
    from rankfilter.decisions.pool import Pool
    from rankfilter.domain.policy import load_policy
    from rankfilter.exchange.importing import imported_judge
    from rankfilter.pipeline import forecast
    from rankfilter.pipeline.examples import with_examples
    from rankfilter.pipeline.judge import score_pool
    from rankfilter.tuning import compare as comparing
    from rankfilter.tuning.agreement import Lists, agreement, comparable, for_judge
    from rankfilter.tuning.costs import Costs
    from rankfilter.tuning.split import about_the_audited, split

    workspace = open_workspace()
    store, active = workspace.store, workspace.store.policies.active()[1]
    named = [
        (name, store.policies.get(int(name)) if name.isdecimal() else load_policy(name)) for name in names
    ]
    named += [(name, for_judge(active, imported_judge(store, name))) for name in judges]
    if len(named) < 2:
        named.insert(0, ("the active policy", active))
    everything = Pool.of_runs(store, store.runs.all())
    parts = split(store, everything)
    if audited := about_the_audited(store, everything):
        warn([audited])
    if held := len(parts.held):
        way_on = 'To compare on them instead, press "Tune on them too" in Calibrate.'
        warn([f"{held:,} independent labels are held back for certificates. {way_on}"])
    if not len(parts.both):
        raise RankfilterError(
            "Judges are compared on keep and drop labels; label some more, or import a labelled file."
        )

    # A budget would leave labels unjudged, which says nothing of a judge.
    policies = [with_examples(store, policy.changed(max_judged=0))[0] for _, policy in named]
    for policy in policies:
        lacking = parts.both.unjudged(store, policy.judge)
        if len(lacking) and policy.judge.asks_an_llm:
            log.info(
                "Scoring takes about %s.",
                forecast.of_stored(workspace, policy.judge, lacking.by_run()).describe(),
            )
        score_pool(workspace, parts.both, policy.judge, ProgressLine())
    shared = comparable(workspace, parts.both, *policies)
    if not len(shared):
        failed = (
            j.reason for p in policies for j in parts.both.judgments(store, p.judge) if j and j.score is None
        )
        raise RankfilterError(
            f"The judges have scored no labelled candidate in common. {next(failed, '')}".strip()
        )
    work, test = (comparable(workspace, part, *policies) for part in (parts.work, parts.test))

    rows: list[dict[str, Any]] = []
    for (name, _), policy in zip(named, policies, strict=True):
        cost = Costs(workspace, Lists.of(workspace, shared, policy), policy.judge).under(policy)
        row: dict[str, Any] = {
            "policy": name,
            "judge": store.tuning.names().get(policy.judge) or judge_label(policy.judge),
            "min_score": policy.min_score,
            "work": comparing.as_json(agreement(workspace, work, policy)),
            "test": comparing.as_json(agreement(workspace, test, policy)),
            "per_thousand": {key: value and round(value, 4) for key, value in vars(cost).items()},
        }
        if rows:  # each later policy is compared with the first
            found = comparing.compare(workspace, work, policies[0], policy)
            row["work"] |= {"fixed": len(found.fixed), "broke": len(found.broke)}
            row["gain"] = None
            tested = comparing.on_the_test_part(
                workspace, replace(parts, test=test), policies[0], policy, look=True
            )
            if tested:
                row["test"] |= {"fixed": len(tested.comparison.fixed), "broke": len(tested.comparison.broke)}
                figures = tested.gain._asdict().items()
                row["gain"] = {
                    key: value if isinstance(value, str) else round(value, 4) for key, value in figures
                }
        rows.append(row)
    result = {
        "labels": len(shared),
        "left_out": len(parts.both) - len(shared),
        "looks": store.tuning.look_count(),
        "policies": rows,
    }
    say(json.dumps(result, ensure_ascii=False, indent=2))
