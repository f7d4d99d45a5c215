"""The source filter that people can check. Only these names, and `rankfilter.provider`, are public."""

from rankfilter.api import run
from rankfilter.errors import RankfilterError
from rankfilter.result import Candidate, Hit, ProviderState, Result, Source

__all__ = ["Candidate", "Hit", "ProviderState", "RankfilterError", "Result", "Source", "run"]
