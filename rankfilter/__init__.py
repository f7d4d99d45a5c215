"""The source filter that people can check.

The names here are public, as are the modules `judge`, `provider` and `tools`.
"""

from rankfilter.api import arun, explain, run
from rankfilter.errors import RankfilterError
from rankfilter.result import Candidate, Hit, ProviderState, Result, Source, Usage

__all__ = [
    "Candidate",
    "Hit",
    "ProviderState",
    "RankfilterError",
    "Result",
    "Source",
    "Usage",
    "arun",
    "explain",
    "run",
]
