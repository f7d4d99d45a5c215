import csv
import io
from xml.etree import ElementTree

import bibtexparser
import docx
import lxml.html
import pytest
import rispy
from markdown_it import MarkdownIt

import rankfilter
from rankfilter.store.labels import Edit
from tests.support import LLM_JUDGE, NO_JUDGE, QUESTION, WITH_RULES, bee_hits, label, rows, run_hits

HOSTILE = (
    "1. ![x](http://evil.example/p.png) <script>a()</script> **b** `c` "
    "$d$ & 50% {e \\input{f} _g_ #h &amp; |i|"
)
PAPER = {
    "title": "Nectar drying by Apis mellifera",
    "snippet": "Wax is another matter, and so is the weather. " * 14
    + "Bees make honey by drying nectar in the comb. Grade 9.",
    "doi": "10.1234/bee.7",
    "authors": "Müller, Jo; Okafor N",
    "journal": "Apidologie",
    "volume": "51",
    "pages": "10-19",
    "date": "2020-03",
}


@pytest.fixture
def reviewed(workspace, llm):
    """The filter keeps the paper and notes 1 to 3. A person drops 3, keeps 0, and pins 1."""
    hits = [*bee_hits(4, [2, 6, 8, 7].__getitem__), PAPER]
    policy = LLM_JUDGE.changed(rules={"max_age_days": 0}, min_embedding=0)
    candidates = run_hits(workspace, hits, policy).findings.candidates
    label(workspace, candidates[3], "drop", drop_reason="outdated")
    label(workspace, candidates[0], "keep")
    label(workspace, candidates[0], "Ask the author", field="note")
    label(workspace, candidates[1], "pinned", field="pin")
    return candidates


def read(cli, format_, *options):
    """As a real reader of that format sees it: its text, and its links."""
    done = cli("brief", "--format", format_, *options)
    assert done.exit_code == 0, done.stderr
    if format_ == "docx":
        paragraphs = docx.Document(io.BytesIO(done.stdout_bytes)).paragraphs
        return "\n".join(p.text for p in paragraphs), [link.url for p in paragraphs for link in p.hyperlinks]
    page = lxml.html.fromstring(MarkdownIt().render(done.stdout) if format_ == "md" else done.stdout)
    assert not page.xpath("//img | //script | //code | //iframe")
    return page.text_content(), [link for link in page.xpath("//a/@href") if link[0] != "#"]


@pytest.mark.parametrize("format_", ["md", "html", "docx"])
def test_a_brief_cites_the_kept_best_first_after_the_pinned(reviewed, cli, format_):
    text, links = read(cli, format_)
    assert links == [
        "https://hive1.example/notes/1",
        "https://doi.org/10.1234/bee.7",
        "https://hive2.example/notes/2",
        "https://hive0.example/notes/0",
    ]
    for part in (
        QUESTION,
        "1 checked by a person, and 3 kept by the filter alone",
        "Müller, Jo; Okafor, N · Apidologie 51:10-19 · 2020-03 · academic",
        "Bees make honey by drying nectar",
        "Reviewer's note: Ask the author",
        "People screened 2, and dropped 1 (outdated: 1). Kept: 4 (1 by people, 3 by the filter)",
        "the LLM small",
    ):
        assert part in text
    assert "What is new" not in text and PAPER["snippet"] not in text
    text, links = read(cli, format_, "--only-checked")
    assert links == ["https://hive0.example/notes/0"] and "leaves out 3 other kept sources" in text


def test_a_pin_is_no_label_and_can_be_undone(reviewed, workspace, cli):
    [(uid, id_)] = rows(workspace, "SELECT uid, candidate_id FROM labels WHERE changed = 'pin'")
    workspace.store.labels.record(Edit("undo", id_, "pin", "", undoes=uid), "first")
    assert read(cli, "md")[1][0] == "https://doi.org/10.1234/bee.7"
    label(workspace, reviewed[0], "pinned", field="pin")
    text, links = read(cli, "md", "--only-checked")
    assert links == ["https://hive0.example/notes/0"] and "Ask the author" in text


def test_the_context_has_the_note(reviewed):
    assert rankfilter.explain(1, "Honey note 000")["candidates"][0]["reviewer_note"] == "Ask the author"


def test_reference_managers_read_the_kept(reviewed, cli):
    records = rispy.loads(cli("brief", "--format", "ris").stdout)
    assert [record["type_of_reference"] for record in records] == ["ELEC", "JOUR", "ELEC", "ELEC"]
    assert (records[1]["authors"], records[1]["doi"]) == (["Müller, Jo", "Okafor, N"], "10.1234/bee.7")
    library = bibtexparser.parse_string(cli("brief", "--format", "bibtex").stdout)
    assert len({entry.key for entry in library.entries}) == 4 and not library.failed_blocks
    paper = library.entries[1]
    assert (paper.entry_type, paper["author"], paper["pages"]) == (
        "article",
        "Müller, Jo and Okafor, N",
        "10--19",
    )


def test_the_webs_text_stays_text(workspace, cli, write):
    hits = [
        {
            "title": HOSTILE,
            "snippet": f"- {HOSTILE}\nER  - \n# \uffff",
            "url": "javascript:alert(1)",
            "authors": HOSTILE,
        },
        {"title": "Other", "snippet": "Honey", "url": 'https://a.example/x>"}{\\ (y)'},
    ]
    rankfilter.run(HOSTILE, files=write("<b>&.jsonl", hits), policy="literature")
    for candidate in workspace.store.candidates.of_run(1):
        label(workspace, candidate, HOSTILE, field="note")
    for format_ in ("md", "html", "docx"):
        text, links = read(cli, format_)
        assert HOSTILE in text and text.count(f"Reviewer's note: {HOSTILE}") == 2
        assert links == ["https://a.example/x%3E%22%7D%7B%5C%20(y)"]
    bibtex = cli("brief", "--format", "bibtex").stdout
    assert len(bibtexparser.parse_string(bibtex).entries) == 2 and "\\input{" not in bibtex
    assert len(rispy.loads(cli("brief", "--format", "ris").stdout)) == 2
    assert "<b>&.jsonl" in "".join(ElementTree.fromstring(cli("prisma", "--format", "svg").stdout).itertext())


def test_a_brief_names_what_is_new_and_what_went_wrong(cli):
    assert "no run yet" in cli("brief", "--format", "md").stderr
    for count in (2, 3):
        rankfilter.run(QUESTION, hits=bee_hits(count), providers="wikipedia", policy="literature")
    text = read(cli, "md")[0]
    assert "[" in (news := text.split("What is new")[1].split("Sources")[0]) and "Honey note 002" in news
    assert "Honey note 001" not in news and "wikipedia failed" in text
    assert read(cli, "md", "--only-new")[1] == ["https://hive2.example/notes/2"]


def test_the_flow_adds_up_to_a_count_by_hand(workspace, llm, cli, write):
    hits = bee_hits(12, lambda n: 2 if n in (8, 9) else 7)
    hits[10]["snippet"] = "Too short."
    files = [write("pubmed.jsonl", hits[:9]), write("scopus.jsonl", hits[6:])]
    rankfilter.run(QUESTION, files=files, policy=write("p.toml", WITH_RULES.to_toml()))
    by_number = {int(c.title[-3:]): c for c in workspace.store.candidates.of_run(1)}
    for number, reviewer, value, details in (
        (0, "first", "keep", {}),
        (9, "first", "keep", {}),  # which the filter had dropped
        (1, "first", "drop", {"drop_reason": "wrong species"}),
        (1, "second", "drop", {"drop_reason": "wrong species"}),
        (2, "first", "drop", {}),
        (3, "first", "unsure", {}),
        (4, "first", "keep", {}),
        (4, "second", "drop", {}),
        (5, "first", "keep", {}),
        (5, "second", "drop", {"drop_reason": "outdated"}),
        (5, "third", "drop", {"drop_reason": "wrong species", "origin": "ruling"}),
    ):
        label(workspace, by_number[number], value, reviewer, **details)
    rows = list(csv.reader(io.StringIO(cli("prisma", "--format", "csv").stdout)))[1:]
    assert [(part or box, int(count)) for box, part, count in rows] == [
        ("Records identified", 15),
        ("pubmed.jsonl", 9),
        ("scopus.jsonl", 6),
        ("Duplicate records removed", 3),
        ("Records marked as ineligible by automation tools", 2),
        ("scored too low by the judge", 1),
        ("with too short a text", 1),
        ("Records removed for other reasons", 3),
        ("not screened", 3),
        ("Records screened", 7),
        ("Records excluded", 3),
        ("wrong species", 2),
        ("no reason given", 1),
        ("Records awaiting a decision", 2),
        ("unsure", 1),
        ("reviewers disagree", 1),
        ("Reports sought for retrieval", 2),
    ]
    assert "sought for retrieval (n\u00a0=\u00a02)" in cli("prisma", "--format", "svg").stdout


def test_what_nothing_filtered_and_nobody_read_is_not_reviewed(workspace, cli):
    run_hits(workspace, bee_hits(3), NO_JUDGE.changed(min_embedding=0))
    text = cli("brief", "--format", "md").stdout
    assert "0 checked by a person, and 3 not reviewed" in text and "by the filter" not in text.lower()
