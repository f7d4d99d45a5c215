"""Pages that only turn us away. They say nothing of their source, and must not be judged useless."""

import re

_SHORT_CHARS = 700
_LONG_CHARS = 4_000
_DOORSTEP = re.compile(
    "|".join(
        (
            r"(enable|requires?|turn on|disabled?) (\w+ )?(javascript|js\b|cookies)|javascript is "
            "(disabled|required|off)",
            r"(are (you )?|you('re| are) (not )?)(a )?(robot|human|bot)\b|captcha|unusual traffic|ray id",
            r"check(ing)? (if |that |of )?(your|the) (browser|site connection|connection)|verif\w+ "
            "(your|that you|you)",
            r"security (check|service|verification)|just a moment|ddos protection|automated "
            "(access|requests)",
            r"access (is |has been |was )?(denied|blocked|restricted)|(you have|has) been blocked|too many "
            "requests",
            r"(not |un)available in your (country|region|location)|ad.?blocker|(page|article) (was )?not "
            "found",
            r"(subscribe|sign (in|up)|log ?in|register|account|subscription)\b.{0,40}\b(to "
            "(continue|read|keep|view|access|unlock|see)|full (access|article|story))",
            r"to (continue|keep) reading|(for|to) (\w+ )?(subscribers|members)\b|(subscribers|members) "
            "only|already a (subscriber|member)",
            r"free articles?|paywall|(purchase|buy|rent) (this|the) article|institutional (access|login)",
            r"(we|partners|site|website) (\w+ ){0,3}uses? cookies|(accept|reject|allow) "
            "(all|cookies)|cookie (settings|policy|preferences|consent)",
            r"your (consent|privacy)|before you continue|(legitimate interest|personali[sz]ed "
            "(ads|advertising|content))",
            r"(being|be) (redirected|forwarded|sent on)|redirecting|not redirected|(page|document) has moved",
        )
    ),
    re.IGNORECASE,
)


def is_a_wall(text: str, *, stub: bool = False) -> bool:
    """`stub`: its markup says that it sends the reader on, or that the rest must be paid for."""
    if len(text) < _SHORT_CHARS:
        return stub or bool(_DOORSTEP.search(text))
    if len(text) > _LONG_CHARS:
        return False
    sentences = re.split(r"(?<=[.!?])\s+|\n", text)
    found = [bool(_DOORSTEP.search(sentence)) for sentence in sentences]
    return stub or 3 * sum(found) >= len(sentences)
