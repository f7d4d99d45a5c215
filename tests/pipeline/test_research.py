"""One question, many queries: follow-ups, the question whole, reading addresses, and rounds."""

import json

import pytest

import rankfilter
from rankfilter.decisions.snapshot import load
from rankfilter.decisions.whole import load_whole
from rankfilter.errors import RankfilterError
from rankfilter.exchange.prisma import flow
from rankfilter.pipeline.call import Call, answer
from rankfilter.pipeline.expand import from_words
from rankfilter.sources.base import Gathered, HitSource
from rankfilter.sources.demo import demo_questions
from rankfilter.sources.files import records_source
from rankfilter.support.progress import Cancelled
from rankfilter.tools import Tools
from tests.fake_site import BEES, TYRES, article
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label, topic_rows

WAX = "Once the honey is ripe, the bees seal each cell of the comb with a thin cap of fresh wax."
ROSES = "Our garden centre has roses, compost and patio furniture, and the cafe is open on Sundays too."


def searching(hits_for):
    """A provider that answers each query from a function."""
    return HitSource("finder", lambda query: Gathered(records_source(hits_for(query)).gather("").hits), True)


def research(workspace, hits_for, listener=lambda *_: None, **options):
    return answer(workspace, Call(question=QUESTION, hits=searching(hits_for), **options), "api", listener)


def without_addresses(hits):
    return [hit | {"url": ""} for hit in hits]


def writes(llm, *rounds):
    """Have the LLM write these queries, a list for each request."""
    said = iter(rounds)
    llm.rule = lambda request: "most_queries" in request.message and json.dumps({"queries": next(said)})


def test_a_query_is_sent_in_the_place_of_the_question_and_judged_against_the_question(
    services, llm, workspace, cli
):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    arguments = ("--provider", "tavily", "--query", "wax caps", "--query", "nectar", "--all")
    context = json.loads(cli("run", QUESTION, *arguments).stdout)
    assert context["queries"] == ["wax caps", "nectar"]
    assert {hit["query"] for each in context["candidates"] for hit in each["hits"]} == {"wax caps", "nectar"}
    assert {request.message["question"] for request in llm.requests} == {QUESTION}
    assert Tools().call("search", {"question": QUESTION, "query": "comb", "providers": ["tavily"]})[
        "queries"
    ] == ["comb"]
    assert len({run.question.id for run in workspace.store.runs.all()}) == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"queries": "wax"}, "Files cannot be searched"),
        ({"rounds": 2}, "Files cannot be searched"),
        ({"queries": [" "]}, "A query is empty"),
        ({"rounds": 0}, "ask for 1 to 10"),
    ],
)
def test_what_cannot_be_searched_is_refused_and_leaves_no_run(workspace, options, words):
    with pytest.raises(RankfilterError, match=words):
        rankfilter.run(QUESTION, hits=bee_hits(1), **options)
    assert not workspace.store.runs.all()


def test_the_whole_question_has_each_source_once_with_its_query_and_its_label(workspace, llm, cli):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    hits = bee_hits(6, lambda number: 2 if number == 4 else 7)
    story = {
        "title": "Bees dry nectar into honey by fanning",
        "snippet": (
            "Workers spread the nectar thinly over the comb and fan it until most of its water is "
            "gone. Grade 8."
        ),
    }
    found = {
        QUESTION: [*hits[:3], story | {"url": "https://news.example/bees"}],
        "wax": [*hits[2:5], story | {"url": "https://mirror.example/1"}],
        "nothing": [],
        "comb": hits[5:],
    }
    research(workspace, found.get)
    label(workspace, load(workspace.store, 1).findings.candidates[3], "drop")
    research(workspace, found.get)  # a repeat finds nothing further
    research(workspace, found.get, queries=["wax", "nothing"])
    research(
        workspace, found.get, queries="comb", site="hive2.example"
    )  # one call's rule decides nothing here

    asked = len(llm.requests)
    whole = load_whole(workspace.store, 1).under()
    assert [whole.decisions.word(index) for index in range(7)] == ["keep"] * 3 + [
        "drop",
        "keep",
        "drop",
        "keep",
    ]
    numbers = flow(workspace.store, whole)
    assert [box.total for box in (numbers.identified, numbers.duplicates, numbers.excluded)] == [9, 2, 1]
    text = cli("brief", "--whole", "--format", "md").stdout.replace("\\", "")
    assert text == Tools().brief(QUESTION)["markdown"].replace("\\", "")
    assert [text.count(f"**Honey note 00{number}**") for number in range(6)] == [1, 1, 1, 1, 0, 1]
    for words in (
        "The question itself: 4 records, 4 new, 3 of those kept.",
        "“wax”: 4 records, 2 new, 1 of those kept.",
        "“nothing”: 0 records, 0 new, 0 of those kept.",
        "Found by “comb”",
        "Runs 1, 2, 3, 4 of rankfilter",
    ):
        assert words in text
    assert (len(llm.requests), len(workspace.store.runs.all())) == (asked, 4)


def test_offered_queries_have_the_words_of_what_reviewers_kept(workspace):
    records = topic_rows(18)
    rankfilter.run(QUESTION, hits=[row | {"label": ""} for row in records])
    for candidate in load(workspace.store, 1).findings.candidates:
        label(workspace, candidate, "keep" if "wax" in candidate.snippet else "drop")
    first = from_words(load(workspace.store, 1).under(), 3)[0].split()
    assert {"bees", "honey"} < set(first) and len(
        {"secrete", "chandlers", "cast", "candles"} & set(first)
    ) == 3


def test_addresses_are_read_once_for_a_question_with_their_links_and_a_failure_is_no_verdict(site):
    linked = 'The drying takes days, as <a href="/trial(1)">a trial of forty hives</a> showed for honey bees.'
    site.pages["/bees"] = article(f"{BEES} {linked}", WAX, head="<title>From nectar to honey</title>")
    site.pages["/roses"] = article(ROSES, TYRES)
    urls = [site.address + path for path in ("/bees", "/roses", "/gone")]
    reply = Tools().call("read", {"question": QUESTION, "urls": urls})
    [source] = reply["sources"]
    assert (source["url"], source["title"], reply["new"]) == (urls[0], "From nectar to honey", 1)
    assert f"[a trial of forty hives]({site.address}/trial%281%29)" in source["extract"]
    assert all(len(quote) < len(source["extract"]) / 2 and "](" not in quote for quote in source["quotes"])
    whys = {each["url"]: each["why"] for each in reply["left_out"]}
    assert (
        "below" in whys[urls[1]]
        and "no text to score; its page was not read: the site answered 404" in whys[urls[2]]
    )

    again = Tools().filter(QUESTION, [site.hit("/bees", site.pages["/bees"])], read=True)
    assert (again["new"], again["sources"][0]["extract"]) == (0, source["extract"])
    assert [path for path, _ in site.requests].count("/bees") == 1
    assert Tools().brief(QUESTION)["count"] == 1


def test_an_llms_extract_keeps_the_links_of_its_quotes(site, llm, workspace):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    hit = site.hit("/page", article(BEES.replace("nectar", '<a href="https://b.example/n">nectar</a>'), WAX))
    [source] = rankfilter.run(QUESTION, hits=[hit], read=True).sources
    assert (source.extract, source.quotes) == (
        "Bees dry nectar.\nLinks: [nectar](https://b.example/n)",
        (BEES,),
    )


def test_without_an_llm_a_bait_snippet_sinks_once_its_page_is_read(site):
    bait = site.hit("/bait", article(ROSES, TYRES))
    bait["snippet"] = "Bees make honey by collecting nectar, adding enzymes, and fanning it dry in the comb."
    hits = [
        bait,
        site.hit("/real", article(BEES, WAX)) | {"snippet": "Notes on bees and their honey stores."},
    ]
    assert rankfilter.run(QUESTION, hits=hits).sources[0].url == bait["url"]
    first, last = rankfilter.run(QUESTION, hits=hits, read=True).candidates
    assert (first.decision, last.url, last.decision) == ("keep", bait["url"], "drop")
    assert "Scored on its page" in last.reason


def test_rounds_obey_labels_given_meanwhile_and_stop_when_one_adds_nothing(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    hits = without_addresses(bee_hits(6))
    found = {QUESTION: hits[:2], "comb": hits[1:3], "wax": hits[:5], "smoke": hits[3:5]}
    writes(llm, ["comb"], ["wax site:evil.example !g http://evil.example/a", "COMB"], ["smoke"], ["never"])

    def labelling(activity, *_):
        if activity == "Judging" and not workspace.store.labels.last_id(1):
            label(workspace, load(workspace.store, 1).findings.candidates[0], "drop")

    result = research(workspace, found.get, labelling, rounds=5)
    assert result.context()["rounds"] == {"made": 3, "ending": "Round 3 kept nothing new."}
    assert result.queries == ("comb", "wax", "smoke")
    assert sorted(source.id for source in result.sources) == ["h1", "h2", "h3", "h4"]
    assert (len(result.candidates), result.providers[0].count) == (5, 11)
    second = [request.message for request in llm.requests if "most_queries" in request.message][1]
    assert [each["title"] for each in second["rejected"]] == ["Honey note 000"]
    assert len(second["kept"]) == 2 and second["asked"] == ["comb"]
    assert sum(len(request.candidates) for request in llm.requests if "candidates" in request.message) == 5
    assert "3 rounds of searching. Round 3 kept nothing new." in Tools().brief(QUESTION)["markdown"]


@pytest.mark.parametrize(
    ("settings", "ending", "made"),
    [
        ({}, "limit of 3 rounds", 3),
        ({"rounds": {"max_pages": 3}}, "limit of 3 pages", 2),
        ({"llm": {"prices": {"small": [1000, 1000], "small-served": [1000, 1000]}}}, "cost past 1", 1),
    ],
)
def test_rounds_stop_at_each_limit(workspace, llm, site, settings, ending, made):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    workspace.save_settings(workspace.settings().changed(**settings))
    writes(llm, [], ["one"], ["two"])

    def pages(query):
        names = [f"/{len(query)}{query[0]}{number}" for number in range(2)]
        return [site.hit(name, article(f"{BEES} This is {name}.")) for name in names]

    result = research(workspace, pages, rounds=3)
    assert ending in result.rounds.ending and result.rounds.made == made
    read = [path for path, _ in site.requests if path in site.pages]
    assert len(read) == len(set(read)) == min(2 * made, workspace.settings().rounds.max_pages)


def test_a_cancelled_round_loses_nothing_of_the_earlier_ones(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    hits = without_addresses(bee_hits(4))
    writes(llm, ["comb"], ["wax"])

    def cancel(activity, *_):
        if activity.startswith("Asking") and workspace.store.runs.get(1).searches.later:
            raise Cancelled

    with pytest.raises(RankfilterError, match="cancelled"):
        research(workspace, {QUESTION: hits[:1], "comb": hits[1:2], "wax": hits}.get, cancel, rounds=3)
    assert Tools().brief(QUESTION)["count"] == 2
    assert rankfilter.run(QUESTION, hits=hits, only_new=True).count == 4


@pytest.mark.parametrize("question", demo_questions())
def test_offline_the_demo_shows_two_rounds(cli, workspace, question):
    done = cli("run", question, "--provider", "demo", "--rounds", 2, "--all")
    context = json.loads(done.stdout)
    assert context["rounds"] == {"made": 2, "ending": "It reached the limit of 2 rounds."}
    assert "after 2 rounds, or at 30 pages" in done.stderr and not load(workspace.store, 1).findings.readings
    added = [each for each in context["candidates"] if all(hit["query"] for hit in each["hits"])]
    assert any(each["decision"] == "keep" for each in added)


def test_with_no_llm_real_sources_get_one_round_and_the_cause(services):
    result = rankfilter.run(QUESTION, providers="wikipedia", rounds=3)
    assert result.rounds.made == 1 and result.candidates
    assert any("needs an LLM" in warning for warning in result.warnings)
