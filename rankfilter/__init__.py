"""The source filter that people can check. Only the names listed here are public."""

from rankfilter.api import run
from rankfilter.errors import RankfilterError
from rankfilter.result import Candidate, Hit, Result, Source

__all__ = ["Candidate", "Hit", "RankfilterError", "Result", "Source", "run"]
