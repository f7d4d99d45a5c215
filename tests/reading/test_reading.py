import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rankfilter
from rankfilter.decisions.snapshot import load
from rankfilter.domain import quotes
from rankfilter.support import passages
from tests.fake_site import BEES, TYRES, article
from tests.support import LLM_JUDGE, NO_JUDGE, QUESTION, WITH_RULES, label

OLD = '<meta property="article:published_time" content="2001-05-06">'
LONG = [*(f"{TYRES} Lot {n}." for n in range(400)), BEES, *(f"{TYRES} Lot {n}." for n in range(400, 500))]


@pytest.fixture(autouse=True)
def llm_judge(workspace):
    workspace.store.policies.activate(LLM_JUDGE, "first")


def test_reading_adds_extracts_drops_the_useless_and_keeps_what_failed(site, llm, workspace, cli, write):
    workspace.store.policies.activate(WITH_RULES, "first")
    pages = {
        "/good": article(BEES),
        "/useless": article(TYRES),
        "/old": article(BEES, head=OLD),
        "/gone": (404, {}, b""),
    }
    command = (
        "run",
        QUESTION,
        "--from",
        write("h.jsonl", [site.hit(*item) for item in pages.items()]),
        "--read",
        "--all",
    )
    context = json.loads(cli(*command).stdout)
    assert {c["title"]: (c["decision"], c["why"]) for c in context["candidates"]} == {
        "Honey good": ("keep", "judge's score 7 reaches 6"),
        "Honey useless": ("drop", "its page was read, and is not useful: No bees."),
        "Honey old": ("drop", "its page is dated 2001-05-06, more than 730 days old"),
        "Honey gone": ("keep", "judge's score 7 reaches 6; its page was not read: the site answered 404"),
    }
    extracts = {
        source["title"]: (source.get("extract"), source.get("quotes")) for source in context["sources"]
    }
    assert extracts == {"Honey good": ("Bees dry nectar.", [BEES]), "Honey gone": (None, None)}
    assert "1 page was not read" in context["warnings"][0]

    label(workspace, load(workspace.store, 1).findings.candidates[1], "keep")
    asked = len(llm.requests)
    assert (json.loads(cli(*command).stdout)["count"], len(llm.requests)) == (3, asked)


@pytest.mark.parametrize(
    "said", [[BEES.upper(), "Bees live for ever and never sleep."], ["Bees live for ever."]]
)
def test_only_quotes_that_are_in_the_page_reach_the_context(site, llm, said):
    llm.rule = lambda r: (
        "query" in r.message and json.dumps({"quotes": said, "extract": "See http://made-up.example/a"})
    )
    hit = site.hit("/page", article(BEES))
    [source] = rankfilter.run(QUESTION, hits=[hit], read=True).sources
    expected = ("See [address removed]", (BEES,)) if len(said) == 2 else (None, ())
    assert (source.url, source.extract, source.quotes) == (hit["url"], *expected)


@pytest.mark.parametrize("reply", ["No model is loaded", '{"useful": "perhaps"}', (500, {})])
def test_an_llm_that_fails_on_a_page_drops_nothing(site, llm, reply):
    llm.rule = lambda request: "text" in request.message and reply
    result = rankfilter.run(QUESTION, hits=[site.hit("/page", article(TYRES))], read=True)
    assert len(result.sources) == 1 and "the LLM failed" in result.warnings[0]


@pytest.mark.parametrize(
    ("context_tokens", "accepted", "most"),
    [(128_000, 99_999, 20_000), (0, 99_999, 8_500), (128_000, 6_000, 5_000)],
)
def test_a_long_page_is_cut_to_its_closest_passages(site, llm, workspace, context_tokens, accepted, most):
    workspace.save_settings(workspace.settings().changed(llm={"context_tokens": context_tokens}))
    llm.rule = lambda request: len(request.message.get("text", "")) > accepted and (413, "")
    [source] = rankfilter.run(QUESTION, hits=[site.hit("/page", article(*LONG))], read=True).sources
    assert source.quotes == (BEES,)
    assert 0.8 * most < len(llm.requests[-1].message["text"]) <= most


def test_without_an_llm_the_best_pages_give_their_best_passages(site, workspace):
    workspace.store.policies.activate(NO_JUDGE.changed(reading={"max_pages": 1}), "first")
    best, other = rankfilter.run(
        QUESTION, hits=[site.hit(path, article(*LONG)) for path in ("/a", "/b")]
    ).sources
    assert BEES in best.extract and len(best.extract) < 2_000 and other.extract is None


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ('"the DRUG isn\'t  safe - at all."', "The drug isn’t\nsafe – at all."),
        ("蜜蜂采集花蜜", "蜜蜂采集花蜜"),
        ("It is unsafe at doses of 5", None),
        ("safe at doses of 5.8 g", None),
        ("The drug is safe at all", None),
        ("drug", None),
    ],
)
def test_a_quote_may_differ_only_in_spacing_case_and_marks(quote, found):
    text = "Straße. The drug isn’t\nsafe – at all. It is unsafe at doses of 5.8 g. 蜜蜂采集花蜜。"
    [checked] = quotes.check(text, [quote])
    assert (checked.start, checked.text) == ((text.index(found), found) if found else (None, quote))


@given(
    st.lists(st.sampled_from(["word ", "x" * 700, ". ", "\n", "蜜" * 90, "。"]), min_size=1, max_size=60).map(
        "".join
    )
)
def test_passages_cover_the_whole_text(text):
    spans = sorted(passages.best_first(text, lambda texts: [0] * len(texts)))
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())


def test_further_queries_merge_into_the_run_and_each_hit_names_its_query(services, llm, workspace):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    services.script["exa"] = [None, (402, {})]
    result = rankfilter.run(QUESTION, providers=["tavily", "exa"], results=2, expand=2)
    assert result.queries == ("nectar drying", "comb capping")
    assert [(p.state, p.count) for p in result.providers] == [("found", 6), ("partial", 2)]
    found = next(c for c in result.candidates if "tavily" in c.url)
    assert [hit.query for hit in found.hits if hit.source == "tavily"] == [QUESTION, *result.queries]


@pytest.mark.parametrize(("policy", "words"), [(NO_JUDGE, "needs an LLM"), (LLM_JUDGE, "no usable answer")])
def test_without_further_queries_the_question_is_still_searched(services, llm, workspace, policy, words):
    workspace.store.policies.activate(policy, "first")
    llm.script = ["Sorry.", '{"queries": [4]}']
    result = rankfilter.run(QUESTION, providers="tavily", expand=2)
    assert result.providers[0].count == 20 and words in result.warnings[0]
