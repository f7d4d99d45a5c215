import json
import tomllib
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import pytest

import rankfilter
from rankfilter.domain.policy import PRESETS
from rankfilter.models.rankers import MS_MARCO
from rankfilter.sources.demo import demo_questions
from rankfilter.support.progress import silent
from rankfilter.support.text import digest

QUESTION = "Do bike lanes reduce traffic injuries?"
ANSWER = "Protected cycle tracks had half as many crashes with casualties as similar streets without them."
ELSEWHERE = "Sourdough needs a lively starter, a long cold rise and a very hot oven to get an open crumb."
LOOSE = "The ring road was widened in spring, and lorries now reach the freight depot before the shops open."


def hit(snippet=ANSWER, url="https://plain.example/a", title="Cycle tracks", **more):
    return {"title": title, "snippet": snippet, "url": url} | more


def one(record, question=QUESTION, **options):
    [candidate] = rankfilter.run(question, hits=[record], **options).candidates
    return candidate


@pytest.fixture
def policy(write):
    return lambda **changes: write("p.toml", PRESETS["web"].changed(**changes).to_toml())


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (hit(f"{QUESTION} Find out if bike lanes reduce traffic injuries!", title=QUESTION), "Only repeats"),
        (hit(f"{QUESTION} {ELSEWHERE}", title=""), "Only repeats"),
        (hit(f"{QUESTION[:-1].lower()} {ELSEWHERE}", title=""), "Only repeats"),
        (hit(ELSEWHERE, title=QUESTION), "Only repeats"),
        (
            hit(
                "Bike lanes injuries, bike lanes traffic, cheap bike lanes, traffic injuries bike lanes map."
            ),
            "Stuffed",
        ),
        (hit("Bike lanes reduce, traffic injuries reduce, bike lanes, traffic report 24h."), "Stuffed"),
        (hit(f"{ANSWER} Start your free trial."), "Sales pitch: 'Start your free trial'"),
        (hit(title="You won't believe these bike lane crashes"), "Clickbait: 'You won't believe'"),
        (hit(url="https://plain.example/product/17"), "Shop"),
    ],
)
def test_noise_is_dropped_with_a_reason_that_can_be_checked(record, words):
    assert one(hit()).decision == "keep"
    candidate = one(record)
    assert candidate.decision == "drop" and words in candidate.reason


@pytest.mark.parametrize(
    ("question", "record"),
    [
        (QUESTION, hit(title=QUESTION)),
        (
            QUESTION,
            hit("We randomised 40 junctions to kerb separation. Cyclist admissions fell 28%.", title="Kerbs"),
        ),
        (QUESTION, hit(url="https://www.reddit.com/r/cycling/comments/1")),
        (QUESTION, hit(f"{ANSWER} The city says to register now.", "https://www.reuters.com/a")),
        (
            "What is the capital city of Australia?",
            hit("Canberra is the capital city of Australia.", title=""),
        ),
        (
            "bike lane crash rate",
            hit("In Utrecht the bike lane crash rate is 2 in a million trips.", title=""),
        ),
        (
            "Does a free trial raise conversion?",
            hit(
                "Visitors told to start a free trial converted twice as often as others.",
                title="Pricing tests",
            ),
        ),
    ],
)
def test_a_good_source_is_kept_though_it_looks_a_little_like_noise(question, record):
    assert one(record, question).decision == "keep"


def test_a_passage_that_is_only_loosely_related_is_dropped():
    candidate = one(hit(LOOSE, title="Traffic news"))
    assert candidate.embedding_score >= 0.25 and "does not answer" in candidate.reason
    assert candidate.decision == "drop"


def test_the_same_text_ranks_by_its_publisher_and_the_reason_quotes_its_best_sentence():
    text = f"Last updated in spring. {ANSWER}"
    official, news, plain, forum = (
        one(hit(text, url))
        for url in ("transport.gov.au/a", "bbc.com/a", "plain.example/a", "forum.plain.example/a")
    )
    assert official.score > news.score > plain.score > forum.score >= 6
    assert official.reason == f"Government site. “{ANSWER}”"


def test_kinds_can_be_blocked_and_domains_trusted_or_listed(policy):
    post = hit(url="https://www.reddit.com/r/a/1")
    blocked = one(post, policy=policy(rules={"blocked_kinds": ["Forum"]}))
    assert (blocked.decision, blocked.why) == ("drop", "its kind, forum, is blocked")
    trusted = one(post, policy=policy(rules={"blocked_kinds": ["forum"], "trusted_domains": ["reddit.com"]}))
    assert (trusted.decision, trusted.score) == ("keep", pytest.approx(one(post).score + 2))
    assert "trusted site" in trusted.why
    both = policy(rules={"blocked_domains": ["reddit.com"], "trusted_domains": ["reddit.com"]})
    assert one(post, policy=both).decision == "drop"
    assert (
        one(hit(ELSEWHERE, title=""), policy=policy(rules={"trusted_domains": ["plain.example"]})).decision
        == "drop"
    )

    cached, listed = one(hit()), one(hit(), policy=policy(judge={"kinds": {"official": ["plain.example"]}}))
    assert (listed.kind, listed.judge_score) == ("official", cached.judge_score + 2)


def test_the_context_has_each_sources_kind_site_date_and_the_score_that_orders_it(cli):
    context = json.loads(cli("run", demo_questions()[0], "--provider", "demo", "--all").stdout)
    scores = [source["score"] for source in context["sources"]]
    assert scores == sorted(scores, reverse=True) and scores[-1] >= 6
    kept = [c for c in context["candidates"] if c["decision"] == "keep"]
    assert [[each[key] for key in ("kind", "site", "date", "score")] for each in kept] == [
        [each[key] for key in ("kind", "site", "date", "score")] for each in context["sources"]
    ]
    assert {"forum", "unknown"} <= {c["kind"] for c in kept} and any(c["date"] for c in kept)
    assert not [
        c for c in kept if c["site"] in ("content-farm.example", "cycling.example", "heatshop.example")
    ]


def test_criteria_that_the_judge_cannot_read_are_a_warning_in_every_run_of_the_question(llm, policy):
    for criteria in ("Only trials.", None):
        [warning] = rankfilter.run(QUESTION, hits=[hit()], criteria=criteria).warnings
        assert "criteria" in warning and "cannot read" in warning
    assert not rankfilter.run(QUESTION, hits=[hit()], policy=policy(judge={"model": "small"})).warnings


def test_an_llm_is_told_the_kind(llm, policy):
    one(hit(url="https://www.cdc.gov/a"), policy=policy(judge={"model": "small"}))
    assert llm.requests[0].candidates[0]["kind"] == "official" and '"kind"' in llm.requests[0].system


def test_any_cross_encoder_can_be_the_judge(policy):
    named = policy(min_embedding=0, judge={"model": f"cross-encoder:{MS_MARCO.fetch(silent)}"})
    assert [
        one(record, policy=named).decision
        for record in (
            hit("Streets with bike lanes had half as many injured cyclists."),
            hit(ELSEWHERE, title=""),
        )
    ] == [
        "keep",
        "drop",
    ]
    missing = one(hit(), policy=policy(judge={"model": "cross-encoder:nobody/nothing"}))
    assert missing.decision == "unjudged" and "could not be fetched" in missing.why


def test_the_preset_literature_only_ranks():
    result = rankfilter.run(QUESTION, hits=[{"title": ELSEWHERE}, hit()], policy="literature")
    assert [source.title for source in result.sources] == ["Cycle tracks", ELSEWHERE]


def test_a_policy_file_gets_todays_judge_whatever_it_leaves_out_or_names(write):
    hits = [hit(f"{ANSWER} Start your free trial.")]
    for text in ("rules.blocked_domains = ['spam.example']", "judge.version = 1", "judge.version = 2"):
        assert rankfilter.run(QUESTION, hits=hits, policy=write("p.toml", text)).count == 0


def test_two_first_runs_at_once_convert_the_model_once_and_import_no_torch(python, tmp_path):
    script = (
        "import sys, rankfilter; "
        f"[found] = rankfilter.run({QUESTION!r}, hits=[{hit(LOOSE, title='Traffic news')}]).candidates; "
        "print(found.judge_score, 'torch' in sys.modules)"
    )
    (assets := tmp_path / "assets/rankfilter" / MS_MARCO.revision / "draft-killed").mkdir(parents=True)
    with ThreadPoolExecutor() as pool:
        done = list(
            pool.map(lambda _: python("-c", script, HF_ASSETS_CACHE=str(tmp_path / "assets")), range(2))
        )
    assert [each.stdout for each in done] == ["5 False\n"] * 2, done
    assert [path.name for path in assets.parent.iterdir() if path.suffix != ".lock"] == ["int8.onnx"]

    (assets.parent / "int8.onnx").write_bytes(b"cut short")
    again = script.replace("judge_score", "why").replace("Traffic news", "Road news")
    assert "is damaged; delete" in python("-c", again, HF_ASSETS_CACHE=str(tmp_path / "assets")).stdout


def test_the_lists_of_version_2_never_change():
    """They decide. Better ones are a new version of the judge."""
    lists = (files("rankfilter") / name for name in ("domain/kinds.toml", "judges/cues.toml"))
    assert (
        digest(*(tomllib.loads(each.read_text(encoding="utf-8")) for each in lists))
        == "e7a92abe2cf32790a159849a4490cd21"
    )
