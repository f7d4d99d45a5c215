"""Taking the tags and entities out of a title or a snippet, and leaving `x < 5` and `List<int>` in."""

import html
import re

_INLINE = "strong|b|em|i|u|span|mark|sub|sup|inf|scp|sc|italic|bold|a|font|small|ext-link|underline"
_BLOCKS = "p|br|div|h[1-6]|li|ul|ol|sec|title|abstract|abstracttext"
_TAG = re.compile(
    rf"<(/?)((?:jats|mml|ns\d):[\w-]+|{_INLINE}|{_BLOCKS})(?:\s+[\w:-]+=[^<>]{{0,500}})?\s*(/?)>",
    re.IGNORECASE,
)
_BLOCK = re.compile(rf"(jats:)?({_BLOCKS})", re.IGNORECASE)
_ENTITY = re.compile(r"&(#\d{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,30});", re.IGNORECASE)


def without_markup(text: str, *, known_html: bool = False) -> str:
    """Unless the text is known to be HTML, a lone `<b>` may be a type's parameter, and stays."""
    if "<" in text:
        closed = {tag[2].lower() for tag in _TAG.finditer(text) if tag[1] or tag[3]} | {"br", "p"}

        def instead(tag: re.Match[str]) -> str:
            if known_html or ":" in tag[2] or tag[2].lower() in closed:
                return "\n" * bool(_BLOCK.fullmatch(tag[2]))
            return tag[0]

        text = _TAG.sub(instead, text)
    if "&" in text:
        text = html.unescape(text) if known_html else _ENTITY.sub(_character, text)
    return text


def _character(entity: re.Match[str]) -> str:
    """`unescape` would also read the start of a longer name, as in "&notes;"."""
    return found if len(found := html.unescape(entity[0])) <= 2 else entity[0]
