"""The sources that are chosen by name."""

from rankfilter.errors import RankfilterError
from rankfilter.sources.base import Source
from rankfilter.sources.demo import DEMO

_PROVIDERS = {DEMO.name: DEMO}


def provider(name: str) -> Source:
    if name not in _PROVIDERS:
        raise RankfilterError(f"There is no provider {name!r}; choose from: {', '.join(_PROVIDERS)}.")
    return _PROVIDERS[name]
