"""Files in the shapes that other tools really write."""

import io
import json

import openpyxl
import pytest

from rankfilter import RankfilterError
from rankfilter.domain.addresses import doi
from rankfilter.sources.files import read_file

PAPER = {
    "title": "Honey in Århus & beyond",
    "snippet": "Bees dry nectar by 60% in two days.",
    "date": "2019-09",
    "authors": "Berg, Åsa; Ito, Ken",
    "journal": "Hive Studies",
    "volume": "4",
    "pages": "10-19",
    "doi": "10.1000/hive_4",
}
MEDLINE = """
PMID- 311
DP  - 2019 Sep
TI  - Honey in Århus &
      beyond
VI  - 4
PG  - 10-19
LID - S01 [pii]
LID - 10.1000/hive_4 [doi]
AB  - Bees dry nectar by 60%
      in two days.
FAU - Berg, Åsa
AU  - Berg A
FAU - Ito, Ken
JT  - Hive Studies

PMID- 312
TI  - Wasps
"""
BIBTEX = r"""% From my library
@string{hs = "Hive Studies"}
@Article{berg,
  Title = {Honey in {\AA}rhus \& {beyond}},
  abstract = {Bees dry nectar by 60% in \emph{two}
     days.},
  author = {Berg, {\AA}sa and Ito, Ken},
  journal = hs, year = 2019, month = sep, volume = "4", pages = {10--19}, doi = {10.1000/hive\_4},
}
@misc{berg, title = {Wasps}}
"""
ENDNOTE = """<?xml version="1.0" encoding="UTF-8" ?><xml><records><record>
<contributors><authors><author><style face="normal">Berg, Åsa</style></author>
<author>Ito, Ken</author></authors>
</contributors>
<titles><title><style>Honey in </style><style face="italic">Århus</style><style> &amp; beyond</style>
</title><secondary-title>Hive Studies</secondary-title></titles><pages>10-19</pages><volume>4</volume>
<dates><year>2019</year><pub-dates><date>Sep</date></pub-dates></dates>
<abstract>Bees dry nectar by 60%
in two days.</abstract><electronic-resource-num>10.1000/hive_4</electronic-resource-num>
<urls><related-urls><url>&lt;Go to ISI&gt;://WOS:1</url></related-urls></urls>
</record><record><titles><title>Wasps</title></titles></record></records></xml>
"""
WEB_OF_SCIENCE = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AF Berg, Åsa
   Ito, Ken
TI Honey in Århus &
   beyond
SO Hive
   Studies
ID NECTAR; WAX
AB Bees dry nectar by 60% in two days.
PD SEP
PY 2019
VL 4
BP 10
EP 19
DI 10.1000/hive_4
DA 2026-01-05
ER

PT J
TI Wasps
ER

EF
"""
CELLS = (*(PAPER[name] for name in ("title", "snippet", "authors", "journal", "volume")), "10", "19")
TABLE = "\n" + "\t".join((*CELLS, PAPER["doi"], "2019", "SEP")) + "\nWasps" + "\t" * 9 + "\n"
CSL = {
    "title": "Honey in &#197;rhus &amp; <i>beyond</i>",
    "abstract": "<jats:p>Bees dry nectar by 60% in two days.</jats:p>",
    "author": [{"family": "Berg", "given": "Åsa"}, {"family": "Ito", "given": "Ken"}],
    "container-title": "Hive Studies",
    "issued": {"date-parts": [[2019, 9]]},
    "volume": 4,
    "page": "10-19",
    "DOI": "10.1000/hive_4",
}
FORMATS = {
    "MEDLINE": MEDLINE,
    "BibTeX": BIBTEX,
    "BibTeX with comments": BIBTEX.replace("{beyond}},", '{beyond}}, % see, also {"x\n  %abstract = {Old},')
    + "%@misc{gone, title = {Gone}}",
    "MEDLINE from a word processor": MEDLINE.replace(" - ", " – "),
    "EndNote": ENDNOTE,
    "Web of Science": WEB_OF_SCIENCE,
    "tags": "TI\tAB\tAU\tSO\tVL\tBP\tEP\tDI\tPY\tPD" + TABLE,
    "RefWorks": "Title Primary\tnotes_abstract\tAuthors, Primary\tPeriodical Full\tVolume\tStart Page\t"
    "Other Pages\tDOI\tPublished Year\tPublished Month" + TABLE,
    "CSL": json.dumps({"message": {"works": [CSL, {"title": "Wasps"}]}}),
}


def read(name, text, **columns):
    return read_file(name, text.encode(), columns)


def titles(name, text):
    return [hit.title for hit in read(name, text).hits]


@pytest.mark.parametrize(
    "saved",
    [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16"), lambda t: t.encode("utf-8-sig")],
)
@pytest.mark.parametrize("format_", FORMATS)
def test_every_format_gives_the_same_paper(format_, saved):
    file = read_file("export.txt", saved(FORMATS[format_]))
    paper, other = file.hits
    assert {field: getattr(paper, field) for field in PAPER} == PAPER
    assert (other.title, file.warnings) == ("Wasps", ())


@pytest.mark.parametrize("name", ["a.ris", "a.csv", "a.json", "a"])
@pytest.mark.parametrize("text", [MEDLINE, BIBTEX, ENDNOTE, WEB_OF_SCIENCE], ids=lambda text: text[:9])
def test_a_databases_own_format_is_known_under_any_ending(name, text):
    assert titles(name, text) == [PAPER["title"], "Wasps"]


@pytest.mark.parametrize("text", [MEDLINE, BIBTEX, WEB_OF_SCIENCE], ids=lambda text: text[:9])
def test_two_exports_joined_give_both(text):
    assert len(titles("a.txt", f"{text}\ufeff{text}")) == 4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (BIBTEX.replace("{Wasps}}", "{Wasps"), "line 10"),
        (ENDNOTE[:-30], "not sound XML"),
    ],
)
def test_a_broken_export_is_refused_with_its_place(text, words):
    with pytest.raises(RankfilterError, match=words):
        read("a.txt", text)


@pytest.mark.parametrize("value", ["{Yield,\n % of weight}", '"Yield,\n % of weight"'])
def test_a_percent_sign_in_a_bibtex_value_is_no_comment(value):
    assert titles("a.bib", f"@misc{{a, title = {value}\n % year = 2019\n}}") == ["Yield, % of weight"]


def test_an_export_that_was_cut_short_says_so():
    file = read("a.txt", WEB_OF_SCIENCE.rpartition("ER")[0])
    assert len(file.hits) == 2 and "record 2 has no end" in file.warnings[0]


def test_ris_as_databases_bend_it():
    text = (
        "Search history\n" + "1 bees.mp.\n" * 40 + "\nTI  - One\nTY  - JOUR\nL3  - 10.1000/one\n"
        "AB  - Tumours were\nER - positive, and\nCT - guided.\nPY  - 2020\nER  -\ufeffTY  - JOUR\nTI  - "
        "Two\nER  - \n"
        "C1  - Database: Embase\n\n3.\nTY  - JOUR\nTI  - Three\nER  - \n"
    )
    one, *others = (file := read("a.ris", text)).hits
    assert (one.title, one.doi, one.date) == ("One", "10.1000/one", "2020")
    assert one.snippet == "Tumours were ER - positive, and CT - guided."
    assert ([hit.title for hit in others], file.warnings) == (["Two", "Three"], ())


@pytest.mark.parametrize(
    "document",
    [
        {"title": "Saved search", "papers": [{"title": "A"}, {"title": "B"}]},
        {"title": ["A", "B"], "year": [2020, 2021]},
        {"title": {"0": "A", "1": "B"}, "year": {"0": 2020, "1": 2021}},
        {"columns": ["title"], "index": [0, 1], "data": [["A"], ["B"]]},
        {"first": {"title": "A"}, "second": {"title": "B"}},
    ],
)
def test_json_of_another_shape_is_not_one_record(document):
    assert titles("a.json", json.dumps(document)) == ["A", "B"]


def test_one_record_with_its_authors_and_references_is_one():
    record = {"title": "A", "authors": [{"name": "Berg"}], "references": [{"title": "B"}]}
    assert titles("a.json", json.dumps(record)) == ["A"]


def test_tables_that_were_pasted_together_or_quote_nothing():
    text = 'title\ttext\n"Bees\tOne.\nPipes\tOf 2"\ntitle\ttext\nWasps\tTwo.\nAbstract\tTitle\nThree.\tAnts\n'
    assert titles("a.tsv", text) == ['"Bees', "Pipes", "Wasps", "Ants"]
    assert "row 2" in read("a.csv", 'title,text\n"Bees,One.\nPipes,Of 2"\nWasps,Two.\n').warnings[0]


def test_an_address_is_found_where_programs_keep_it():
    record = {"page_content": "Buy it.", "metadata": {"source": "https://spam.example/a"}}
    assert read("a.json", json.dumps([record])).hits[0].url == "https://spam.example/a"
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["B2"], book.active["C2"] = "Title", "Link"
    book.active["B3"], book.active["B4"], book.active["C4"] = "A", "B", "Open"
    book.active["B3"].hyperlink, book.active["C4"].hyperlink = "https://a.example", "https://b.example"
    book.save(file)
    found = [(hit.title, hit.url) for hit in read_file("a.xlsx", file.getvalue()).hits]
    assert found == [("A", "https://a.example"), ("B", "https://b.example")]


def test_an_unread_column_is_named_with_its_cure(cli, write):
    path = write("a.csv", "Kopf,Text,Wann,Wo\nBees of the far north,One.,2019,https://a.example\n")
    said = cli("preview", path).stderr
    assert all(f'--column "{pair}"' in said for pair in ("title=Kopf", "date=Wann", "url=Wo"))
    options = ("--column", "title=kopf", "--column", "date=Wann", "--column", "url=")
    done = cli("preview", path, *options)
    assert json.loads(done.stdout)["title"] == "Bees of the far north" and not done.stderr
    context = json.loads(cli("run", "Bees", "--from", path, "--all", *options).stdout)
    assert context["candidates"][0]["date"] == "2019"
    assert "has no column Nope" in cli("index", "notes", path, "--column", "title=Nope").stderr
    assert cli("preview", path, "--column", "colour=Kopf").exit_code == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CO<sub>2</sub> &amp; it&#x27;s", "CO2 & it's"),
        ("x < 5 and y > 2, List<int> or Set<B>, R&D &notes;", None),
        ("<jats:title>Aim</jats:title><jats:p>Bees.</jats:p>", "Aim\nBees."),
        ("[No abstract available]", ""),
        ("NA", ""),
    ],
)
def test_markup_and_placeholders_are_no_text(text, expected):
    [hit] = read("a.json", json.dumps([{"title": "A", "abstract": text}])).hits
    assert hit.snippet == (text if expected is None else expected)


def test_r_writes_na_in_any_field():
    [hit] = read("a.csv", "id,title,abstract,url,doi,journal\nNA,NA,Bees.,NA,NA,NA\n").hits
    assert (hit.id, hit.title, hit.url, hit.doi, hit.journal) == ("",) * 5


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("2019 Nov-Dec,", "2019"),
        ("Winter 2019,", "2019"),
        ("2019 Jan 15-21,", "2019-01"),
        ("SEP 22,2019", "2019-09-22"),
        ("22-Sep,2019", "2019-09-22"),
        ("SUM,2019", "2019"),
    ],
)
def test_a_journals_dates(cells, expected):
    file = read("a.csv", f"title,Publication Date,Publication Year\nA,{cells}\n")
    assert (file.hits[0].date, file.warnings) == (expected, ())


@pytest.mark.parametrize(
    "spelling",
    [
        *("10.1000/A(1).", "DOI 10.1000/a(1)", "10.1000/a(1) [doi]", "10.1000%2Fa%281%29"),
        "https://doi-org.proxy.library.example/10.1000/a(1)",
        "https://library.example/login?url=https://doi.org/10.1000/a(1)",
    ],
)
def test_one_doi_in_every_spelling(spelling):
    assert doi(spelling) == "10.1000/a(1)"
