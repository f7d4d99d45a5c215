"""Writing a brief as a Word document."""

import io
import re
from datetime import UTC, datetime
from typing import Any

from rankfilter.exchange.brief import Brief, Entry

_LETTER = r"\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"  # of Hebrew, Arabic and the scripts that run as they do
_RIGHT_TO_LEFT = re.compile(rf"([{_LETTER}](?:[{_LETTER}]|[\W\d_])*)")


def as_docx(brief: Brief) -> bytes:
    import docx

    document = docx.Document()
    _set_styles(document)
    about = document.core_properties
    about.title = brief.question[:255]
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    # Styles are set by id, since looking one up by its name takes a millisecond each time.
    ids = {style.name: style.style_id for style in document.styles}
    last = document.add_paragraph()

    def add(text: str, style: str = "Normal") -> Any:
        paragraph = last.insert_paragraph_before()
        paragraph._p.style = ids[style]
        _write(paragraph, text)
        return paragraph

    add(brief.question, "Title")
    for line in brief.lead:
        add(line)
    if brief.news:
        add("What is new", "Heading 1")
        add(brief.news)
        for entry in brief.new_entries:
            add(f"[{entry.number}] {entry.flagged_title}", "List Bullet")
    if brief.headings:
        add("Evidence table", "Heading 1")
        for line in brief.legend:
            add(line)
        # A table goes to the document's end, so what follows goes before a new last paragraph.
        rows = brief.table
        table = document.add_table(len(rows), len(rows[0]), style="Light List")
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                _write(cell.paragraphs[0], text)
        last = document.add_paragraph()
    add("Sources", "Heading 1")
    for entry in brief.entries:
        add(f"{entry.number}. {entry.title}", "Heading 2")
        facts = add(" · ".join(filter(None, (entry.facts, *entry.marks))), "Detail")
        facts.paragraph_format.keep_with_next = True
        for passage in entry.passages:
            add(passage, "Quote")
        for line in entry.evidence:
            add(line, "Detail")
        if entry.note:
            add(f"Reviewer's note: {entry.note}")
        if entry.link:
            _link(add("", "Detail"), entry)
    add("Method", "Heading 1")
    for line in brief.method:
        add(line, "Detail")
    document.save(file := io.BytesIO())
    return file.getvalue()


def _write(paragraph: Any, text: str) -> None:
    """Write a paragraph's text. Word finds no direction by itself, and would put the full stops first."""
    from docx.oxml import OxmlElement

    for place, part in enumerate(_RIGHT_TO_LEFT.split(text)):
        if part:
            run = paragraph.add_run(part)
            if place % 2:
                run.font.rtl = True
    if _RIGHT_TO_LEFT.match(next(filter(str.isalpha, text), "")):
        paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))


def _set_styles(document: Any) -> None:
    from docx.enum.style import WD_STYLE_TYPE
    from docx.shared import Pt, RGBColor

    styles = document.styles
    styles["Normal"].font.name = "Calibri"
    styles["Normal"].paragraph_format.space_after = Pt(4)
    styles["Title"].font.size = Pt(20)
    styles["Heading 2"].font.size = Pt(12)
    styles["Quote"].font.italic = False
    styles["Quote"].paragraph_format.left_indent = Pt(18)
    detail = styles.add_style("Detail", WD_STYLE_TYPE.PARAGRAPH)
    detail.base_style = styles["Normal"]
    detail.font.size = Pt(9.5)
    detail.font.color.rgb = RGBColor(80, 80, 80)


def _link(paragraph: Any, entry: Entry) -> None:
    """Add an entry's address to a paragraph as a link. python-docx reads links, but cannot write one."""
    from docx.opc.constants import RELATIONSHIP_TYPE
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    name = f"source{entry.number}"
    run = paragraph.add_run(entry.link)
    run.underline = True
    paragraph.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, entry.link, name, is_external=True)
    link = OxmlElement("w:hyperlink", {qn("r:id"): name})
    link.append(run._r)
    paragraph._p.append(link)
