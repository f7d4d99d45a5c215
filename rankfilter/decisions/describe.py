"""A policy in words."""

from rankfilter.domain.policy import IMPORTED, JudgeChoice, KindLists, Policy
from rankfilter.support.text import counted, one_line, shorten


def judge_name(policy: Policy) -> str:
    judge = policy.judge
    if judge.model == "local":
        return f"Judge: {'the first ' * judge.is_outdated}local ranking model, not an LLM"
    return "Judge: " + (
        "the LLM " * judge.is_llm + judge_label(judge)
        if policy.has_judge
        else "none, so the embedding decides"
    )


def judge_label(judge: JudgeChoice) -> str:
    if judge.is_imported:
        return f"{judge.model.removeprefix(IMPORTED)} (imported)"
    name = {"local": "The local model"}.get(judge.model, judge.model) + ", version 1" * judge.is_outdated
    own = {
        f"rubric “{shorten(one_line(judge.rubric), 40)}”": judge.is_llm and judge.rubric,
        counted(len(judge.example), "example"): judge.is_llm and judge.example,
        "your kinds of source": judge.kinds != KindLists(),
    }
    if parts := [words for words, applies in own.items() if applies]:
        name += f", {', '.join(parts)} ({judge.instructions[:4]})"  # two rubrics may start alike
    return name


def policy_summary(policy: Policy) -> str:
    rules = policy.rules
    drops = [
        *([counted(len(rules.blocked_domains), "blocked domain")] if rules.blocked_domains else []),
        *([f"the kinds {', '.join(rules.blocked_kinds)}"] if rules.blocked_kinds else []),
        *(
            [f"snippets under {counted(rules.min_snippet_chars, 'character')}"]
            if rules.min_snippet_chars
            else []
        ),
        *([f"sources over {counted(rules.max_age_days, 'day')} old"] if rules.max_age_days else []),
    ]
    budget = f"; it scores the best {policy.max_judged:,}" if policy.max_judged and policy.has_judge else ""
    pages = f" Reads up to {counted(policy.reading.max_pages, 'page')}." * bool(policy.reading.max_pages)
    pages += f" Gives the top {policy.top_n:,}." * bool(policy.top_n)
    return f"{'Drops ' + ' and '.join(drops) if drops else 'No rules'}. {judge_name(policy)}{budget}.{pages}"
