"""The main text of saved pages, served on loopback, against a reference. Words count with their repeats."""

import json
import re
from collections import Counter

from benchmarks.common import data_files
from rankfilter.reading.fetch import Fetcher
from rankfilter.reading.main_text import main_text
from rankfilter.workspace.settings import ReadingSettings
from tests.fake_site import FakeSite

for references in data_files("files/pages/article-text.json"):
    with FakeSite() as site:
        for name, reference in json.loads(references.read_bytes()).items():
            hit = site.hit(
                f"/{name}", (200, {"Content-Type": "text/html"}, references.with_name(name).read_bytes())
            )
            page = main_text(Fetcher(ReadingSettings(reach="loopback"), [], "").fetch(hit["url"]))
            found, wanted = (
                Counter(re.findall(r"\w+", text)) for text in (page.text, reference["articleBody"])
            )
            print(
                f"{name}: F1 "
                f"{2 * (found & wanted).total() / (found.total() + wanted.total()):.3f}, dated {page.date}"
            )
