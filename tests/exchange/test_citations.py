"""What comes in as a citation goes out as one, in every format."""

import io
import json
import shutil
import subprocess
import zipfile
from dataclasses import asdict
from xml.etree import ElementTree

import pytest
import rispy
from hypothesis import given
from hypothesis import strategies as st

import rankfilter
from rankfilter.decisions.snapshot import load
from rankfilter.domain.citations import TYPES
from rankfilter.domain.names import Name, as_text, names_in
from rankfilter.domain.records import Hit
from rankfilter.exchange.references import bibtex_entry
from rankfilter.exchange.writers import as_file
from rankfilter.review.by_hand import add_source
from rankfilter.sources.files import read_file
from tests.support import NO_JUDGE, QUESTION, bee_hits, label, run_hits

BOTH = "Berg, A; Ito, KJ"


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("Berg A, Ito KJ.", BOTH),
        ("Berg A, Ito KJ, et al.", BOTH),
        ("A Berg, KJ Ito", BOTH),
        ("Berg, A; Ito, KJ;", BOTH),
        ("Berg A., Ito K.J.", "Berg, A.; Ito, K.J."),
        ("Berg, A. and Ito, K.J.", "Berg, A.; Ito, K.J."),
        ("Berg, A., Ito, K. J., & de Wit, P.", "Berg, A.; Ito, K. J.; de Wit, P."),
        ("Åsa Berg|Piet van der Wal", "Berg, Åsa; van der Wal, Piet"),
        ("Åsa Berg, Ken Ito, and Ann Bank", "Berg, Åsa; Ito, Ken; Bank, Ann"),
        ("Berg, Åsa (57193000001); Ito, Ken (7004000002)", "Berg, Åsa; Ito, Ken"),
        ("Berg A, Ito KJ; Hive Study Group.", f"{BOTH}; Hive Study Group"),
        ("Berg A Jr, Bank B", "Berg, A, Jr; Bank, B"),
        ("Dos Santos, Hebert Bruno", "Dos Santos, Hebert Bruno"),
        ("Food and Drug Administration", "Food and Drug Administration"),
        ("Department of Health, Education, and Welfare", "Department of Health, Education, and Welfare"),
        ("王伟; 李娜", "王伟; 李娜"),
    ],
)
def test_a_list_of_authors_in_any_usual_style_gives_each_author(written, stored):
    [hit] = read_file("a.json", json.dumps({"title": "Hives", "authors": written}).encode()).hits
    assert hit.authors == stored
    assert as_text(names_in(stored)) == stored


PERSONS = st.builds(
    Name,
    st.sampled_from(["Berg", "van der Wal", "O'Neil", "Núñez-Ruiz", "Bank", "Dos Santos", "Иванов"]),
    st.sampled_from(["Åsa", "K. J.", "AB", "Jean-Luc", "Mary Ann"]),
    st.sampled_from(["", "", "Jr."]),
)
ORGANISATIONS = st.sampled_from(
    ["Hive Study Group", "Golden Comb", "Smith, Kline and French", "Plato", "Wax; Honey"]
).map(Name)
PROSE = st.lists(
    st.sampled_from(["Bees", "10⁶", "$45", "50%", "R&D", "a_b", "{x}", "p < 0.05", "été", "C#", "~2", "m^x"]),
    min_size=1,
    max_size=6,
).map(" ".join)


def maybe(*values):
    return st.sampled_from(["", *values])


CITATIONS = st.fixed_dictionaries(
    {
        "type": st.sampled_from(list(TYPES)),
        "title": PROSE,
        "snippet": PROSE,
        "authors": st.lists(PERSONS | ORGANISATIONS, max_size=4).map(as_text),
        "editors": st.lists(PERSONS, max_size=2).map(as_text),
        "journal": st.just("Hive & Comb"),
        "volume": maybe("7"),
        "issue": maybe("2", "Suppl 1"),
        "pages": maybe("11-19", "e1002", "S1-S9"),
        "publisher": maybe("Wax Press"),
        "date": maybe("2020", "2020-03", "2020-03-04"),
        "doi": maybe("10.5555/Hive_7"),
        "url": maybe("https://a.example/x?y=1"),
        "pmid": maybe("99000001"),
        "pmcid": maybe("PMC123"),
        "isbn": maybe("978-0-306-40615-7"),
        "issn": maybe("1234-567X"),
    }
)


@pytest.mark.parametrize("ending", ["ris", "bib", "csv", "jsonl"])
@given(citation=CITATIONS)
def test_a_citation_comes_back_whole_from_each_format(ending, citation):
    if ending == "bib":
        content = bibtex_entry(Hit("", 1, **citation), "", 1).encode()
    else:
        content = as_file(ending, list(citation), [tuple(citation.values())])
    [hit] = read_file(f"a.{ending}", content).hits
    assert {name: asdict(hit)[name] for name in citation} == citation


CHAPTER = """TY  - CHAP
TI  - How bees dry nectar
AU  - Berg, Åsa
AU  - Golden Comb,
T2  - The Book of Honey
PB  - Wax Press
PY  - 2020
IS  - 2
SP  - 11
EP  - 19
DO  - https://doi.org/10.5555/honey.3
AN  - 99000001
DB  - PubMed
ER  -
"""


@pytest.mark.skipif(not shutil.which("pandoc"), reason="Pandoc is not installed")
def test_pandoc_reads_the_briefs_bibtex_as_the_chapter_that_came_in(cli, write):
    cli("run", QUESTION, "--from", write("a.ris", CHAPTER))
    entry = cli("brief", "--format", "bibtex").stdout
    done = subprocess.run(
        ["pandoc", "-f", "biblatex", "-t", "csljson"], input=entry, capture_output=True, text=True
    )
    [item] = json.loads(done.stdout)
    assert item["author"] == [{"family": "Berg", "given": "Åsa"}, {"literal": "Golden Comb"}]
    assert (item["type"], item["page"], item["publisher"]) == ("chapter", "11-19", "Wax Press")
    assert (item["container-title"].lower(), item["DOI"]) == ("the book of honey", "10.5555/honey.3")


def test_an_exported_ris_record_has_each_part_under_its_tag_and_one_note(cli, write):
    cli("run", QUESTION, "--from", write("a.ris", CHAPTER))
    [entry] = rispy.loads(cli("export", "--format", "ris").stdout)
    assert (entry["type_of_reference"], entry["start_page"], entry["end_page"]) == ("CHAP", "11", "19")
    assert (entry["doi"], entry["number"], entry["accession_number"]) == ("10.5555/honey.3", "2", "99000001")
    assert "id" not in entry and len(entry["notes"]) == 1


@pytest.mark.parametrize("published_text", ["Bees dry nectar by fanning it.", ""])
def test_a_group_is_cited_by_its_published_version_alone(cli, write, published_text):
    both = {"title": "How bees dry their nectar in the comb", "authors": "Berg, Åsa; Ito, Ken"}
    preprint = {
        "date": "2019",
        "url": "https://biorxiv.org/x",
        "snippet": "Bees fan. " * 9,
    }
    article = {"journal": "Hive Letters", "date": "2020", "doi": "10.5555/h.1", "volume": "7"}
    file = write("a.jsonl", [both | preprint, both | article | {"snippet": published_text}])
    cli("run", QUESTION, "--from", file, "--policy", "literature")
    for command in ("brief", "export"):
        [entry] = rispy.loads(cli(command, "--format", "ris").stdout)
        assert (entry["journal_name"], entry["year"], entry["doi"]) == ("Hive Letters", "2020", "10.5555/h.1")
        assert entry["urls"] == ["https://doi.org/10.5555/h.1"]


def test_a_note_stays_one_line_of_text_in_every_output(workspace, cli, write, tmp_path):
    note = "First\x0c\x02\n# Heading\n- item\n@book{x,\u202e\uffff"
    row = {"question": QUESTION, "title": "Bees dry nectar", "label": "keep", "note": note}
    dropped = row | {"title": "Wasps", "label": "drop", "drop_reason": note}
    cli("import", write("a.jsonl", [row, dropped]))
    for format_ in ("md", "bibtex", "html", "ris"):
        text = cli("brief", "--format", format_).stdout
        assert "Heading" in text and not set(text) & set("\x0c\x02\u202e\uffff")
        assert not any(
            line.strip().startswith(("# Heading", "- item", "@book")) for line in text.splitlines()
        )
    assert cli("brief", "--format", "docx", "--output", tmp_path / "a.docx").exit_code == 0
    assert "Heading" in "".join(ElementTree.fromstring(cli("prisma", "--format", "svg").stdout).itertext())


def test_hebrew_runs_from_right_to_left_in_word(cli, tmp_path):
    rankfilter.run(QUESTION, hits=[{"title": "דבורים ודבש (ניסוי) ABC."}], policy="literature")
    cli("brief", "--format", "docx", "--output", tmp_path / "a.docx")
    body = zipfile.ZipFile(io.BytesIO((tmp_path / "a.docx").read_bytes())).read("word/document.xml").decode()
    assert body.count("<w:bidi/>") == body.count("<w:rtl/>") == 1


def test_prisma_counts_added_sources_under_other_methods(workspace, cli):
    run_hits(workspace, bee_hits(3), NO_JUDGE)
    add_source(workspace, 1, "", "A beekeeper's diary of honey", "", "Ann")
    for candidate in load(workspace.store, 1).findings.candidates[2:]:
        label(workspace, candidate, "keep")
    totals = {
        box: int(count)
        for box, part, count in (
            line.rsplit(",", 2) for line in cli("prisma", "--format", "csv").stdout.splitlines()[1:]
        )
        if not part
    }
    assert (totals["Records identified"], totals["Records removed for other reasons"]) == (3, 2)
    assert (
        totals["Reports sought for retrieval"] == totals["Other methods: reports sought for retrieval"] == 1
    )
    words = "".join(ElementTree.fromstring(cli("prisma", "--format", "svg").stdout).itertext())
    assert "via other methods" in words and "Included" not in words


@pytest.mark.parametrize("lowest", ["None", "NA", "null"])
def test_a_word_for_nothing_can_be_a_scales_lowest_grade(workspace, cli, write, lowest):
    file = write("a.csv", f"question,title,label\nWhy?,Bees,High\nWhy?,Wasps,{lowest}\nWhy?,Ants,{lowest}\n")
    mistyped = cli("import", file, "--label-map", "High=keep", "--label-map", "Nil=drop")
    assert mistyped.exit_code == 1 and "'nil'" in mistyped.stderr and not workspace.store.runs.all()
    assert (
        "3 labels" in cli("import", file, "--label-map", "High=keep", "--label-map", f"{lowest}=drop").stdout
    )
