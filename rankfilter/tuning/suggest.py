"""Having an LLM propose rules for its own rubric, from the disagreements in the part to work on.

An optimiser such as GEPA rewrites the whole prompt, over hundreds of evaluations and with a validation set of
its own. Here the labels are few, each evaluation is paid for, and the user must be able to read the change.
So this makes a few rounds of the same idea, and only ever adds sentences.
"""

from contextlib import closing
from dataclasses import dataclass
from itertools import chain, zip_longest

import numpy as np

from rankfilter.decisions.pool import Pool
from rankfilter.domain.label_state import joined_notes
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Usage
from rankfilter.errors import RankfilterError
from rankfilter.llm import answers, prompt, tokens
from rankfilter.llm.chat import Ask, Chat, ask_checked
from rankfilter.llm.endpoints import endpoint_of
from rankfilter.pipeline import forecast
from rankfilter.pipeline.judge import score_pool
from rankfilter.support.progress import Progress
from rankfilter.support.text import one_line, shorten
from rankfilter.tuning.agreement import Agreement
from rankfilter.tuning.compare import compare
from rankfilter.workspace import Workspace

ROUNDS = 3

_MOST_LABELS = 300  # that a round scores
_MOST_CASES, _MOST_RULES, _MAX_RULE_CHARS = 20, 3, 300
_CASE_TOKENS, _REPLY_TOKENS = 300, 300


@dataclass(frozen=True)
class Suggestion:
    """This holds the rules that an LLM proposed for its rubric, and whether they helped."""

    rules: tuple[str, ...]  # those that helped; or else those that were tried
    helped: bool
    effect: str  # on the part to work on, which flatters it


def with_rules(policy: Policy, rules: tuple[str, ...] | list[str]) -> Policy:
    """Return the policy with these rules after its judge's rubric."""
    if not rules:
        return policy
    lines = "\n".join(f"- {rule}" for rule in rules)
    return policy.changed(judge={"rubric": f"{policy.judge.rubric or prompt('rubric')}\n\n{lines}"})


def budget(workspace: Workspace, work: Pool, policy: Policy) -> Usage:
    """Return what all rounds would take, if no request has to be repeated."""
    sample = _sample(work)
    longest = with_rules(policy, ["word " * (_MAX_RULE_CHARS // 5)] * _MOST_RULES * ROUNDS)
    read = _MOST_CASES * _CASE_TOKENS + tokens.likely(longest.judge.rubric)
    cost = endpoint_of(workspace).cost(policy.judge.model, read, _REPLY_TOKENS)
    each = forecast.of_stored(workspace, longest.judge, sample.by_run())
    each += Usage(1, read, _REPLY_TOKENS, cost=cost or 0.0, unpriced=int(cost is None))
    first = forecast.of_stored(
        workspace, policy.judge, sample.unjudged(workspace.store, policy.judge).by_run()
    )
    return sum([each] * ROUNDS, first)


def suggest(workspace: Workspace, work: Pool, policy: Policy, progress: Progress) -> Suggestion:
    """Propose rules and score with them, round after round. Only rules that raise kappa are kept."""
    sample = _sample(work)
    score_pool(workspace, sample, policy.judge, progress)
    kept: list[str] = []
    tried: list[str] = []
    for number in range(1, ROUNDS + 1):
        best = with_rules(policy, kept)
        now = compare(workspace, sample, best, best).after
        if not len(now.pool):
            failed = (each.reason for each in sample.judgments(workspace.store, best.judge) if each)
            raise RankfilterError(f"The judge scored nothing. {next(failed, '')}")
        if now.right.all():
            break
        progress(f"Round {number} of {ROUNDS}: reading the disagreements", 0, 0)
        rules = [rule for rule in _proposed(workspace, now, best, tried) if rule not in (*kept, *tried)]
        if not rules:
            break
        proposal = with_rules(policy, kept + rules)
        score_pool(workspace, sample, proposal.judge, progress)
        found = compare(workspace, sample, best, proposal)
        if np.nan_to_num(found.after.kappa) > np.nan_to_num(found.before.kappa):
            kept += rules
        else:
            tried += rules
    effect = compare(workspace, sample, policy, with_rules(policy, kept)).describe()
    return Suggestion(tuple(kept or tried), bool(kept), effect)


def _sample(work: Pool) -> Pool:
    return work.at(range(0, len(work), len(work) // _MOST_LABELS + 1))


def _proposed(workspace: Workspace, found: Agreement, policy: Policy, tried: list[str]) -> list[str]:
    """Show the LLM as many disagreements as fit, and return the rules that it proposes."""
    endpoint = endpoint_of(workspace)
    judgments = found.pool.judgments(workspace.store, policy.judge)
    data = {
        "rubric": policy.judge.rubric or prompt("rubric"),
        "score_needed": policy.min_score,
        "tried": tried,
    }
    room = endpoint.context_tokens - tokens.at_most(prompt("suggest") + str(data)) - 3 * _REPLY_TOKENS

    cases: list[dict[str, object]] = []
    in_turn = zip_longest(found.disagreements(keeps=True), found.disagreements(keeps=False))
    indexes = [index for index in chain.from_iterable(in_turn) if index is not None]
    # Labels with a note or a reason come first, since they say why the judge was wrong.
    indexes.sort(key=lambda index: not any(e.note or e.drop_reason for e in found.labelled.events[index]))
    for index in indexes[:_MOST_CASES]:
        item, events, judgment = found.pool.items[index], found.labelled.events[index], judgments[index]
        case: dict[str, object] = {
            "question": shorten(item.run.question.text, 200),
            "title": shorten(item.candidate.title, 150),
            "domain": item.candidate.domain,
            "text": shorten(item.candidate.snippet, 400),
            "label": "keep" if found.wanted[index] else "drop",
            "note": shorten(" ".join([*(e.drop_reason for e in events), joined_notes(events)]).strip(), 200),
            "score": judgment and judgment.score,
            "reason": shorten(judgment.reason, 200) if judgment else "",
        }
        room -= tokens.at_most(str(case))
        if room < 0 and cases:
            break
        cases.append(case)

    ask = Ask(
        prompt("suggest"),
        data | {"cases": cases},
        answers.record(rules=answers.list_of(answers.TEXT)),
        _REPLY_TOKENS,
    )
    with closing(Chat(endpoint, policy.judge.models, workspace.store.caches, lambda _: None)) as chat:
        return ask_checked(chat, ask, _rules)[0]


def _rules(reply: str) -> list[str] | None:
    said = answers.field(reply, "rules")
    if not isinstance(said, list):
        return None
    texts = (answers.without_invented_urls(one_line(each), "") for each in said if isinstance(each, str))
    return list(dict.fromkeys(text for text in texts if 0 < len(text) <= _MAX_RULE_CHARS))[:_MOST_RULES]
