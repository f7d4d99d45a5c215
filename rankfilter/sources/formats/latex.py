"""Turning the LaTeX in a BibTeX field into text. Exponents become tags, which cleaning then writes out."""

import logging
import re
from typing import Any

from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db
from pylatexenc.latexencode import get_builtin_uni2latex_dict

_SPELLED = {
    "textbraceleft": "{",
    "textbraceright": "}",
    "textless": "<",
    "textgreater": ">",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textbackslash": "\\",
    "textminus": "−",
    "textmu": "μ",
}
# These change only how the text looks.
_STYLES = re.compile(
    r"enquote|mkbib\w+|gls\w*|acs?|it|bf|em|rm|sc|sl|tt|sf|cal|relax|protect|selectfont|\w*size|tiny|small|large|\w+(shape|series|family)"
    r"|(text|math|Make|make|bibinit|no|No)\w*|ensuremath|[hm]box|left|right|big+|\W",
)
_CHARACTERS = {latex.strip("{}"): chr(code) for code, latex in get_builtin_uni2latex_dict().items()}
_FORMULA = re.compile(r"(?<!\\)\$((?:[^$\\]|\\.){1,500})\$")
_SCRIPT = re.compile(r"(?<!\\)([_^])\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\\[a-zA-Z]+|[^\s\\$]))")
_TEXT_SCRIPT = re.compile(r"\\text(sup|sub)(?:er)?script\s*\{((?:[^{}]|\{[^{}]*\})*)\}")


def _unknown_macro(node: Any, l2tobj: Any) -> str:
    """Return the text of a macro that pylatexenc would leave out, with all that it holds."""
    name = node.macroname
    arguments = [each for each in getattr(node.nodeargd, "argnlist", None) or () if each]
    if arguments:
        return str(l2tobj.nodelist_to_text(arguments[-1:]))
    for spelling in (f"\\{name}", f"\\ensuremath{{\\{name.removeprefix('text')}"):
        if spelling in _CHARACTERS:
            return _CHARACTERS[spelling]
    return "" if _STYLES.fullmatch(name) else name  # the user's own macro, such as \COVID


_context = get_default_latex_context_db()
_context.add_context_category("spelled", [MacroTextSpec(*each) for each in _SPELLED.items()], prepend=True)
_context.set_unknown_macro_spec(MacroTextSpec("", _unknown_macro))
logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)  # it remarks on every flaw that it passes over


def as_text(latex: str) -> str:
    """Return LaTeX as text, or unchanged if it cannot be parsed."""
    if not re.search(r"\\|\$.*\$|--|``|\w~\w", latex):  # the library takes a millisecond a line
        return latex.replace("{", "").replace("}", "")
    # Databases leave these as they are, where LaTeX would see a comment or a table.
    escaped = re.sub(r"(?<!\\)[%&#]", r"\\\g<0>", latex).replace(" ~", r" \textasciitilde{}")
    escaped = _TEXT_SCRIPT.sub(r"<\1>\2</\1>", _with_formulas_marked(escaped))
    try:
        return str(LatexNodes2Text(_context).latex_to_text(escaped))
    except Exception:  # it raises nearly anything on a macro without its arguments
        return latex


def _with_formulas_marked(latex: str) -> str:
    """Tag the exponents in each formula, and escape each dollar sign that is money."""
    parts = []
    place = 0
    while sign := re.compile(r"(?<!\\)\$").search(latex, place):
        parts.append(latex[place : sign.start()])
        formula = _FORMULA.match(latex, sign.start())
        if formula and not _is_money(formula):
            parts.append(_SCRIPT.sub(_script, formula[0]))
            place = formula.end()
        else:
            parts.append(r"\$")
            place = sign.end()
    return "".join([*parts, latex[place:]])


def _is_money(formula: re.Match[str]) -> bool:
    """Return True if what stands between two dollar signs is the prose between two amounts."""
    inside, before, after = formula[1], formula.string[: formula.start()], formula.string[formula.end() :]
    if re.match(r" ?\d", inside) and re.match(r" ?\d", after):
        return after[0] != " " or not re.search(r"[\\^_=<>]", inside)
    beside_a_number = re.match(r" ?\d", inside) or re.search(r"\d ?$", before[-2:])
    has_words = re.search(r"(?<![\\\w{])[a-zA-Z]{2,}", inside)
    return bool(beside_a_number and has_words and not re.search(r"[\\^_][a-zA-Z\d{]", inside))


def _script(found: re.Match[str]) -> str:
    """Return a superscript or a subscript in its tag, or a degree sign for a raised circle."""
    content = found[3] if found[2] is None else found[2]
    if content.strip() == r"\circ":
        return "°"
    tag = "sup" if found[1] == "^" else "sub"
    return f"<{tag}>{{{content}}}</{tag}>"
