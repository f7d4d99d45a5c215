from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankfilter.domain import addresses
from rankfilter.domain.identity import question_key
from rankfilter.domain.records import Hit
from rankfilter.duplicates.grouping import dedupe


def grouped(*records, blocked=()):
    hits = [Hit("test", rank, **record) for rank, record in enumerate(records)]
    return [[member.hit.rank for member in group.members] for group in dedupe(hits, blocked)]


@pytest.mark.parametrize(
    "other",
    [
        "https://example.org/a?v=1&w=2&utm_source=x&UTM_Medium=y",
        "https://example.org/a?fbclid=1&v=1&w=2#section",
        "http://WWW.Example.org:80/a/?w=2&v=1",
        "example.org/%61?v=1&w=2",
    ],
)
def test_spellings_of_one_address_group(other):
    assert grouped({"url": "https://example.org/a?v=1&w=2"}, {"url": other}) == [[0, 1]]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("/watch?v=a1", "/watch?v=b2"),
        ("/watch?v=a1", "/watch?v=A1"),
        ("/a", "/a?ref=b"),
        ("/a", "/a?source=b"),
        ("/a", "/A"),
        ("/a%2Fb", "/a/b"),
        ("/?q=a%26b", "/?q=a&b"),
        ("/?q=c%2B%2B", "/?q=c++"),
        ("/?t=1&t=2", "/?t=2&t=1"),
        ("/#/inbox", "/#/sent"),
        ("/#!one", "/#!two"),
        ("/%E9", "/%E8"),
        (":8080/a", "/a"),
    ],
)
def test_distinct_pages_stay_apart_even_with_one_text(one, other):
    records = [{"url": f"https://example.org{path}", "snippet": "Same."} for path in (one, other)]
    assert grouped(*records) == [[0], [1]]


def test_the_longest_snippet_leads():
    urls = ["example.org/watch?v=a1", "example.org/watch?v=b2", "example.org/watch?v=a1&utm_source=x"]
    assert grouped(*({"url": url, "snippet": "x" * len(url)} for url in urls)) == [[2, 0], [1]]


def test_a_blocked_copy_does_not_lead():
    records = [
        {"doi": "10.1000/a", "url": "https://copies.example/a", "snippet": "The longer snippet."},
        {"doi": "https://doi.org/10.1000/A", "url": "https://journal.example/a", "snippet": "Short."},
    ]
    assert grouped(*records) == [[0, 1]]
    assert grouped(*records, blocked=["copies.example"]) == [[1, 0]]


def test_hits_without_an_address_group_by_their_text_in_any_script():
    titles = ["港口的历史", "История портов", "C++ guide", "C# guide", "c#  GUIDE"]
    assert grouped(*({"title": title, "id": "1"} for title in titles)) == [[0], [1], [2], [3, 4]]


@pytest.mark.parametrize(
    "placeholder", ["N/A", "-", "#", "https://", "n.a", "javascript:void(0)", "about:blank"]
)
def test_a_placeholder_for_an_address_groups_nothing(placeholder):
    assert grouped({"title": "One", "url": placeholder}, {"title": "Two", "url": placeholder}) == [[0], [1]]


def test_a_shared_landing_page_does_not_join_two_papers():
    home = {"url": "https://journal.example/"}
    assert grouped(home | {"doi": "10.1000/a"}, home) == [[0, 1]]
    assert grouped(home | {"doi": "10.1000/a"}, home | {"doi": "10.1000/b"}, home) == [[0], [1], [2]]


@given(
    st.lists(
        st.fixed_dictionaries(
            {
                "doi": st.sampled_from(["", "10.1000/a", "10.1000/b"]),
                "url": st.sampled_from(
                    ["", "https://a.example", "https://b.example", "https://doi.org/10.1000/a"]
                ),
                "snippet": st.sampled_from(["", "one", "two"]),
            }
        ),
        max_size=8,
    )
)
def test_no_hit_is_lost_and_no_label_could_reach_two_candidates(records):
    groups = dedupe([Hit("test", rank, **record) for rank, record in enumerate(records)])
    assert sorted(m.hit.rank for group in groups for m in group.members) == list(range(len(records)))
    identities = [group.candidate.identity for group in groups]
    assert all(sum(map(identity.matches, identities)) == 1 for identity in identities)


@given(st.text(), st.sampled_from(["", "https://", "https://example.org/", "//"]))
def test_any_text_may_stand_as_an_address(text, start):
    url = start + text
    assert all(addresses.url_keys(url))
    assert addresses.url_keys(url) or not addresses.domain(url)
    assert addresses.link(url) is None or url.lower().startswith("http")


@pytest.mark.parametrize(
    "url",
    [
        "https://BAD.example./x",
        "https://good.example@bad.example/",
        "https://bad.example\\@good.example/",
        "bad.example/x",
    ],
)
def test_the_domain_is_the_one_a_browser_would_open(url):
    assert addresses.domain(url) == "bad.example"


def test_wordings_of_one_question_are_one():
    assert question_key("  Ｗhat is  STRASSE ?! ") == question_key("what is straße")
    assert question_key("Learn C#") != question_key("Learn C")


STORY = "https://news.example/2024/bees-make-honey"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (STORY, f"{STORY}/amp/"),
        (STORY, f"{STORY}?amp=1"),
        (STORY, STORY.replace("//", "//amp.")),
        (STORY, STORY.replace("https://", "https://www.google.com/amp/s/") + ".amp"),
        (STORY, STORY.replace("https://", "https://news-example.cdn.ampproject.org/c/s/")),
        (STORY, f"https://www.google.com/url?q={quote(STORY, '')}&sa=D"),
        (STORY, f"//duckduckgo.com/l/?uddg={quote(STORY, '')}"),
        ("https://arxiv.org/abs/2401.01234v1", "http://arxiv.org/pdf/2401.01234v3.pdf"),
        ("https://arxiv.org/abs/2401.01234", "https://doi.org/10.48550/arXiv.2401.01234"),
        ("https://dx.doi.org/10.1000/AB", "https://journal.example/doi/full/10.1000/ab"),
    ],
)
def test_copies_and_wrappers_group_whatever_their_titles(one, other):
    [group] = dedupe([Hit("test", 1, title="One", url=one), Hit("test", 2, title="Another", url=other)])
    assert group.candidate.url == one and group.members[1].why.startswith("same")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://shop.example/guitars", "https://shop.example/guitars/amp"),
        ("https://en.site.example/a", "https://de.site.example/a"),
        ("https://amp.dev/about", "https://dev/about"),
    ],
)
def test_what_only_looks_like_a_copy_stays_apart(one, other):
    assert grouped({"url": one}, {"url": other}) == [[0], [1]]


ARTICLE = {
    "title": "Bees make more honey in cold years",
    "snippet": "A survey of two hundred hives found that colonies stored more honey after a cold spring.",
    "url": "https://news.example/1",
}
PAPER = {
    "title": "Haemolytic effects of bee venom in adult patients",
    "authors": "Berg, A.; Ito, K.",
    "journal": "Journal of Hive Studies",
    "date": "2019",
    "volume": "4",
    "pages": "10-12",
}
ELSEWHERE = {"url": "https://daily.example/2"}
CHINESE = {"title": "蜜蜂在寒冷年份酿蜜更多", "snippet": "对两百个蜂箱的调查发现蜂群在寒冷春季后储蜜更多"}


@pytest.mark.parametrize(
    ("one", "changes"),
    [
        (ARTICLE, ELSEWHERE | {"title": f"{ARTICLE['title']} | The Daily"}),
        (ARTICLE, ELSEWHERE | {"snippet": ARTICLE["snippet"][:60] + "…"}),
        (ARTICLE | CHINESE, ELSEWHERE),
        (PAPER, {"authors": "A Berg and K Ito", "journal": "J Hive Stud", "doi": "10.1000/a"}),
        (PAPER, {"title": "HEMOLYTIC effects of bee venom in adult patients. [Review]", "pages": "10-2"}),
    ],
)
def test_one_work_from_two_places_groups(one, changes):
    assert grouped(one, one | changes) == [[0, 1]]


@pytest.mark.parametrize(
    ("one", "changes"),
    [
        (ARTICLE, {"url": "https://news.example/2"}),
        (ARTICLE | {"title": "Home"}, ELSEWHERE),
        (ARTICLE | {"title": "Keeping bees, part 1"}, ELSEWHERE | {"title": "Keeping bees, part 2"}),
        (ARTICLE | {"title": "A short guide to C++"}, ELSEWHERE | {"title": "A short guide to C#"}),
        (PAPER, {"title": f"Erratum: {PAPER['title']}", "pages": ""}),
        (PAPER | {"title": "Editorial"}, {"volume": "5"}),
        (PAPER | {"doi": "10.1000/a"}, {"doi": "10.1000/b"}),
        (PAPER, {"authors": "Okafor, N.", "pages": "80-82"}),
    ],
)
def test_works_that_only_read_alike_stay_apart(one, changes):
    assert grouped(one, one | changes) == [[0], [1]]


def test_a_record_that_fits_two_works_does_not_chain_them():
    groups = grouped(PAPER | {"doi": "10.1000/a"}, PAPER, PAPER | {"doi": "10.1000/b"})
    assert not any({0, 2} <= set(group) for group in groups)
