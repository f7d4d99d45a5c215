import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankfilter import RankfilterError
from rankfilter.sources import rows
from rankfilter.sources.dates import read_dates
from rankfilter.sources.files import file_source, read_file
from rankfilter.sources.questions import read_questions
from rankfilter.support import decoding

CLEAN = (
    "id,title,snippet,url,date\n"
    '007,1984,"Café, crème et thé à Noël",https://a.example/x,2025-03-14\n'
    "NA,Über Größe,Die Bäume kühlen die Straße,https://b.example/y,2025-04-02\n"
)
RECORDS = [
    {
        "id": "007",
        "title": "1984",
        "snippet": "Café, crème et thé à Noël",
        "url": "https://a.example/x",
        "date": "2025-03-14",
    },
    {
        "id": "NA",
        "title": "Über Größe",
        "snippet": "Die Bäume kühlen die Straße",
        "url": "https://b.example/y",
        "date": "2025-04-02",
    },
]


def read(name, content):
    return read_file(name, content if isinstance(content, bytes) else content.encode())


def with_separator(separator):
    return CLEAN.replace(",", separator).replace(f"Café{separator}", "Café,")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", CLEAN),
        (
            "CAPITALS.CSV",
            CLEAN.replace("id,title,snippet,url,date", "ID,Title ,Abstract,Link,Published_Date"),
        ),
        ("mark.csv", CLEAN.encode("utf-8-sig")),
        ("unicode.tsv", with_separator("\t").encode("utf-16")),
        ("mac.csv", CLEAN.replace("\n", "\r").replace("é", "e\u0301")),
        ("semicolons.csv", "sep=;\n" + with_separator(";")),
        ("titled.csv", "Search export\nTitle,bees\n\n" + CLEAN + ",,,,\n  \n"),
        ("day-first.csv", CLEAN.replace("2025-03-14", "14/03/2025").replace("2025-04-02", "02/04/2025")),
        ("month-first.csv", CLEAN.replace("2025-03-14", "3/14/25").replace("2025-04-02", "4/2/25")),
        ("words.csv", CLEAN.replace("2025-03-14", "14 März 2025").replace("2025-04-02", "45749")),
        ("list.json", json.dumps(RECORDS, indent=2).replace('"1984"', "1984")),
        ("wrapped.json", json.dumps({"query": "bees", "results": RECORDS})),
        ("lines.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
        ("lines.json", "\r\n".join(map(json.dumps, RECORDS))),
        ("list.jsonl", json.dumps(RECORDS)),
        ("chat.csv", f"```csv\n{CLEAN}```\n"),
        ("chat.tsv", "\r\n```\r\n" + with_separator("\t").replace("\n", "\r\n") + "```"),
        ("chat.json", f"```json\n{json.dumps(RECORDS)}\n```\n\n"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(name, content):
    file = read(name, content)
    assert [{field: getattr(hit, field) for field in RECORDS[0]} for hit in file.hits] == RECORDS
    assert file.warnings == ()


@pytest.mark.parametrize("name", ["questions.txt", "questions.csv"])
def test_a_code_fence_around_questions_is_no_question(name):
    questions = read_questions(name, b"```\nquestion\nDo bees sleep?\nWhy ```?\n```\n")
    assert [asked.question for asked in questions] == ["Do bees sleep?", "Why ```?"]


def test_a_code_fence_within_a_file_stays_text():
    [hit] = read("code.csv", 'title,snippet\nLoops,"```\nfor x in y\n```"\n').hits
    assert hit.snippet.split() == ["```", "for", "x", "in", "y", "```"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.csv", "", "holds no records"),
        ("a.csv", "title,url\n", "holds no records"),
        ("a.csv", "colour,size\nred,4\n", "No row of a.csv has a title"),
        ("a.csv", 'title,url\nA,x\n"B,y\nC,z\n', "Row 3 .* quotation mark"),
        ("a.csv", "title,url\nBees, wasps,https://a.example\n", "Row 2 .* 3 cells for 2 columns"),
        ("a.csv", b"PK\x03\x04" + bytes(range(256)), "looks like a zip archive"),
        ("a.jsonl", '{"title": "A"}\n{"title": \n{"title": "C"}\n{}', "not valid JSON at line"),
        ("a.json", "[1, 2]", "Record 1 .* not an object"),
        ("a.json", '{"error": "rate limited"}', "No record .* has a title"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.pdf", "%PDF", "looks like a PDF"),
        ("a.ris", "%0 Report\n%T Λιμάνια\n", "is not RIS.*give CSV"),
        ("a.xlsx", CLEAN, "is not XLSX"),
        ("a.csv", json.dumps(RECORDS), "holds JSON; rename it"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_file_is_refused_with_its_cause(name, content, words):
    with pytest.raises(RankfilterError, match=words):
        read(name, content)


def test_a_hit_needs_only_some_text():
    file = read("a.jsonl", '{"text": "Only text"}\n{"title": "Only a title"}\n{"url": "https://a.example"}')
    assert [hit.snippet or hit.title or hit.url for hit in file.hits] == [
        "Only text",
        "Only a title",
        "https://a.example",
    ]


def test_a_row_without_text_is_reported_by_its_number():
    file = read("a.csv", "id,title\n1,A\n\n3,\n4,B\n")
    assert [hit.id for hit in file.hits] == ["1", "4"]
    assert file.warnings == ("a.csv: row 4 had no title, text or URL, and could not be used.",)


def test_a_date_is_never_guessed():
    file = read("a.csv", "title,date\nA,03/04/2025\nB,soon\nC,2025-02-30\nD,n/a\n")
    assert [hit.date for hit in file.hits] == [""] * 4
    ambiguous, unreadable = file.warnings
    assert "'03/04/2025' could be day-first or month-first, so row 2" in ambiguous
    assert "rows 3, 4" in unreadable


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("1999", "1999"),
        ("1999.0", "1999"),
        ("2024/3", "2024-03"),
        ("March 2024", "2024-03"),
        ("20240315", "2024-03-15"),
        ("2024-03-15T23:30:00-08:00", "2024-03-15"),
        ("Fri, 15 Mar 2024 17:00:00 GMT", "2024-03-15"),
        ("1710500000", "2024-03-15"),
    ],
)
def test_a_date_keeps_the_precision_it_was_given(spelling, expected):
    assert read_dates([spelling]).read == {spelling: expected}


def test_characters_that_cannot_be_stored_are_left_out():
    [hit] = read(
        "a.json", r'[{"title": "Half \ud83d an emoji\u0000", "snippet": "One\r\n\r\ntwo\u00a0 three"}]'
    ).hits
    assert replace(hit, title="Half an emoji", snippet="One\ntwo three") == hit


def test_input_past_a_limit_is_refused(write, monkeypatch):
    large = write("large.csv", "")
    with large.open("wb") as file:
        file.truncate(decoding.MAX_BYTES + 1)
    with pytest.raises(RankfilterError, match="200 MB"):
        file_source(large).gather("")
    with pytest.raises(RankfilterError, match="200,000 records"):
        read("many.csv", "title\n" + "A\n" * (rows.MAX_RECORDS + 1))


def test_a_file_of_several_questions_says_so_and_can_be_narrowed():
    file = read("a.csv", "question,title\nBees?,A\nWasps?,B\nbees,C\n")
    assert "2 questions" in file.whole().warnings[0]
    assert [hit.title for hit in file.only("BEES").hits] == ["A", "C"]


@pytest.mark.parametrize(
    ("record", "scholarly"),
    [
        (lambda n: {"title": "A", "abstract": "B"}, True),
        (lambda n: {"title": "A", "snippet": "word " * 200}, True),
        (lambda n: {"title": "A", "url": f"https://doi.org/10.1000/{n}"}, True),
        (lambda n: {"title": "A", "snippet": "word " * 200, "url": f"https://site{n}.example"}, False),
        (lambda n: {"title": "A", "snippet": "word " * 30}, False),
    ],
)
def test_scholarly_records_are_recognised(record, scholarly):
    assert read("a.json", json.dumps([record(n) for n in range(10)])).scholarly is scholarly


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\ufeff\0"))
    | st.text(st.characters(codec="ascii", exclude_characters="\0"))
)
def test_valid_utf_8_is_always_read_as_it_is(text):
    assert decoding.decode_with_warning(text.encode(), "a.csv") == (text, "")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Café, crème et thé à Noël; die Bäume kühlen die Straße"),
        ("cp1250", "Pszczoły wytwarzają miód z nektaru kwiatów, który zagęszczają"),
        ("cp1253", "Οι μέλισσες φτιάχνουν μέλι από το νέκταρ"),
        ("cp1251", "Пчёлы делают мёд из нектара цветов"),
    ],
)
def test_a_code_page_is_read_and_named_in_a_warning(encoding, text):
    file = read("excel.csv", f'title\r\n"{text}"\r\n'.encode(encoding))
    assert [hit.title for hit in file.hits] == [text]
    [warning] = file.warnings
    assert "was read as " in warning and "save it again as UTF-8" in warning


def test_one_row_in_another_encoding_is_not_passed_over_in_silence():
    [warning] = read("mixed.csv", CLEAN.encode() + "9,Crème brûlée,,,\n".encode("cp1252")).warnings
    assert "mixed.csv is not Unicode throughout" in warning
