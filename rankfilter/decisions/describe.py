"""A policy in words."""

from rankfilter.domain.policy import IMPORTED, QUESTION_RULES, JudgeChoice, KindLists, Policy, Rules
from rankfilter.support.text import counted, one_line, shorten


def judge_name(policy: Policy) -> str:
    """Return a line that starts with "Judge:" and says which judge a policy has."""
    judge = policy.judge
    if judge.model == "local" and not judge.second:
        return "Judge: local ranking model, not an LLM"
    if not policy.has_judge:
        return "Judge: none, so the embedding decides"
    if judge.is_llm:
        return f"Judge: the LLM {judge_label(judge)}"
    return f"Judge: {judge_label(judge)}"


def judge_label(judge: JudgeChoice) -> str:
    """Return a name that tells a judge from others: its model, and what the user told it."""
    if judge.second:
        scores = ", ".join(map(str, judge.second_opinion.scores))
        second = judge.second.model.removeprefix(IMPORTED)
        return f"{judge_label(judge.first)}, and {second} where that gives {scores}"
    if judge.is_imported:
        return f"{judge.model.removeprefix(IMPORTED)} (imported)"
    name = {"local": "The local model"}.get(judge.model, judge.model)
    if judge.purpose != "auto":
        name += f", for {judge.purpose}"
    parts = []
    if judge.is_llm and judge.rubric:
        parts.append(f"rubric “{shorten(one_line(judge.rubric), 40)}”")
    if judge.is_llm and judge.example:
        parts.append(counted(len(judge.example), "example"))
    if judge.kinds != KindLists():
        parts.append("your kinds of source")
    if parts:
        name += f", {', '.join(parts)} ({judge.instructions[:4]})"  # two rubrics may start alike
    return name


def wanted(rules: Rules) -> str:
    """Return the rules that say what is asked for, such as "since 2023; from gov.uk"; or nothing."""
    parts = {
        "since": rules.since,
        "until": rules.until,
        "from": " or ".join(rules.sites),
        "matching": rules.must,
    }
    return "; ".join(f"{word} {value}" for word, value in parts.items() if value)


def policy_summary(policy: Policy) -> str:
    """Return a few sentences on a policy's rules, its judge, the pages that it reads and its top N."""
    rules = policy.rules
    drops = []
    if rules.blocked_domains:
        drops.append(counted(len(rules.blocked_domains), "blocked domain"))
    if rules.blocked_kinds:
        drops.append(f"the kinds {', '.join(rules.blocked_kinds)}")
    if rules.min_snippet_chars:
        drops.append(f"texts under {counted(rules.min_snippet_chars, 'character')}")
    if rules.max_age_days:
        drops.append(f"sources over {counted(rules.max_age_days, 'day')} old")
    if only := wanted(rules):
        drops.append(f"all but sources {only}")
    budget = f"; it scores the best {policy.budget:,}" if policy.budget and policy.has_judge else ""
    summary = f"Drops {' and '.join(drops)}." if drops else "No rules."
    summary += f" {judge_name(policy)}{budget}."
    if policy.reading.max_pages:
        summary += f" Reads up to {counted(policy.reading.max_pages, 'page')}."
    if policy.top_n:
        summary += f" Gives the top {policy.top_n:,}."
    return summary


def changes_in_words(policy: Policy, base: Policy) -> list[str]:
    """Return a short phrase for each way in which a policy differs from another."""
    rules = policy.rules
    age = f"at most {counted(rules.max_age_days, 'day')} old" if rules.max_age_days else "any age"
    blocked = shorten(", ".join(rules.blocked_domains), 80)
    trusted = shorten(", ".join(rules.trusted_domains), 80)
    words = {
        "min_score": f"a score of {policy.min_score:g} is needed",
        "min_embedding": f"an embedding of {policy.min_embedding:g} is needed",
        "rules.blocked_domains": f"blocked domains: {blocked or 'none'}",
        "rules.trusted_domains": f"trusted domains: {trusted or 'none'}",
        "rules.blocked_kinds": f"blocked kinds: {', '.join(rules.blocked_kinds) or 'none'}",
        "rules.min_snippet_chars": f"texts need {counted(rules.min_snippet_chars, 'character')}",
        "rules.max_age_days": age,
        **{
            f"rules.{name}": f"sources {wanted(rules) or 'of any date, site and wording'}"
            for name in QUESTION_RULES
        },
        "drop_unmet": "criteria drop sources" if policy.drop_unmet else "criteria only order",
        "judge.purpose": f"the purpose is {policy.judge.purpose}",
        "top_n": f"the top {policy.top_n:,}" if policy.top_n else "no top N",
        "max_judged": f"{policy.budget:,} are judged" if policy.budget else "all are judged",
        "learning.lesson": f"lesson: {policy.learning.lesson}",
        "learning.drops": f"the lesson drops {policy.learning.drops}",
    }
    phrases = []
    for key in policy.changes_from(base):
        if key != "max_judged" or policy.budget != base.budget:
            phrases.append(words.get(key, f"another {key.partition('.')[0]}"))
    return list(dict.fromkeys(phrases))
