"""Our own parsers, on pieces of what they read. HYPOTHESIS_PROFILE=fuzz runs each for minutes."""

import csv
import io
import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from rankfilter import RankfilterError
from rankfilter.domain import addresses
from rankfilter.domain.records import Hit
from rankfilter.duplicates.grouping import dedupe
from rankfilter.exchange.labelled import Columns, read_labelled
from rankfilter.judges.llm import read_judgments
from rankfilter.sources.files import read_file
from rankfilter.support.text import one_line


def made_of(pieces, most=12):
    return st.lists(st.sampled_from(pieces.split()) | st.text(max_size=3), max_size=most).map("".join)


URLS = st.tuples(
    st.sampled_from(["https://", "http://a.example", "https://www.google.com/", "doi:", ""]),
    made_of(
        "https:// // www. a.example xn-- [ ] [::1] : :443 :99999 @ / /../ ? & = # #! % %2F %zz %ff %00 "
        "utm_x= amp amp/s/ "
        ".cdn.ampproject.org/c/s/ url?q= doi.org/ 10.1000/ arxiv.org/abs/ 2101.00001 v2 .pdf ℀ 。 ß \\"
    ),
).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 11) | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["judgments", "id", "score", "reason"]), inner)
    ),
    max_leaves=8,
)
ENTRIES = st.fixed_dictionaries(
    {
        "id": st.integers(0, 2) | VALUES,
        "score": st.integers(0, 10) | VALUES,
        "reason": st.text(max_size=3) | VALUES,
    }
)
REPLIES = st.lists(
    (ENTRIES | VALUES).map(json.dumps)
    | made_of('{ } [ ] , " \\ <think> </think> ``` {"judgments":[ 1e999 \\ud800', 4),
    max_size=5,
).map("".join)
NAMES = "title Title abstract URL doi date year month day pages authors id label question judge_score"
HEADINGS = st.sampled_from(NAMES.split()) | st.text(max_size=3)
CELLS = made_of("2024 0000 9999 13 02 31 / - . T : May ago days yes 1 10 ² ٣ https:// 10.1000/ = ' \" , ;", 5)


@given(URLS)
def test_any_address_has_keys_and_groups_with_itself(text):
    url = one_line(text)
    assert (addresses.link(url) or "http").lower().startswith("http")
    [group] = dedupe([Hit("", rank, title="A title", url=url) for rank in (1, 2)])
    assert group.candidate.url == url and all(key.encode() for key in group.candidate.identity.names)


@given(REPLIES)
def test_any_reply_gives_only_proper_judgments(reply):
    for id_, (score, reason, _) in read_judgments(reply, 3).items():
        assert id_ in range(3) and type(score) is int and 0 <= score <= 10 and reason.encode().strip()


@given(
    st.lists(HEADINGS, min_size=1, max_size=5),
    st.lists(st.lists(CELLS, max_size=5), max_size=3),
    st.booleans(),
)
def test_any_table_is_mapped_or_refused_in_words(headings, lines, as_json):
    text = io.StringIO()
    if as_json:
        json.dump([dict(zip(headings, line, strict=False)) for line in lines], text)
    else:
        csv.writer(text).writerows([headings, *lines])
    with suppress(RankfilterError):
        file = read_file("a.json" if as_json else "a.csv", text.getvalue().encode())
        assert sum(len(group.members) for group in dedupe(file.hits)) == len(file.hits)
        assert len(read_labelled(file, Columns("A question")).entries) == len(file.hits)
