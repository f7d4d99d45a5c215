"""Every search service on loopback, each answering in its own protocol under its own path."""

import json
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from tests.support import LoopbackServer

KEY = "s3cret/key+value"
KEY_VARIABLES = ("BRAVE_API_KEY", "TAVILY_API_KEY", "EXA_API_KEY", "SERPAPI_API_KEY", "BING_API_KEY")
TEXT = "Bees turn nectar into honey by drying it in the comb"
DATE = "2019-03-04"


@dataclass
class Request:
    service: str
    values: dict  # from the address and the body
    headers: dict


def page(service, number):
    return f"https://{service}.example/pages/{number}"


def _each(service, numbers, title="title", snippet="snippet", url="url", date="date"):
    return [{title: f"Note {n}", snippet: f"{TEXT} {n}.", url: page(service, n), date: DATE} for n in numbers]


def brave(values, take):
    found = take(int(values["offset"]) * int(values["count"]), int(values["count"]))
    results = _each("brave", found, snippet="description", date="page_age")
    for result in results:
        result["description"] = result["description"].replace("honey", "<strong>h&#111;ney</strong>")
    return {"type": "search", "query": {"more_results_available": bool(found)}} | (
        {"web": {"results": results}} if found else {}
    )


def tavily(values, take):
    results = _each("tavily", take(0, values["max_results"]), snippet="content", date="published_date")
    return {"results": results, "response_time": 0.4}


def exa(values, take):
    results = _each("exa", take(0, values["numResults"]), date="publishedDate")
    return {"requestId": "r", "results": [r | {"highlights": [r.pop("snippet")]} for r in results]}


def serpapi(values, take):
    results = _each("serpapi", take(int(values["start"]), 10), url="link")
    found = {"organic_results": results} if results else {"error": "Google hasn't returned any results."}
    return {"search_metadata": {"status": "Success"}} | found


def searxng(values, take):
    found = take((int(values["pageno"]) - 1) * 10, 10)
    return {
        "results": _each("searxng", found, snippet="content", date="publishedDate"),
        "unresponsive_engines": [],
    }


def bing(values, take):
    found = take(int(values["offset"]), int(values["count"]))
    pages = {"webPages": {"value": _each("bing", found, title="name", date="datePublished")}}
    return {"_type": "SearchResponse"} | (pages if found else {})


def wikipedia(values, take):
    found = take(int(values["sroffset"]), int(values["srlimit"]))
    text = TEXT.replace("honey", '<span class="searchmatch">honey</span>')
    results = [
        {"pageid": n, "title": f"Note {n}", "snippet": f"{text} {n}.", "timestamp": f"{DATE}T10:00:00Z"}
        for n in found
    ]
    return {"query": {"search": results}} | ({"continue": {}} if found else {})


def openalex(values, take):
    number, size = int(values["page"]), int(values["per_page"])
    results = [
        {
            "id": f"https://openalex.example/W{n}",
            "title": f"Note {n}",
            "publication_date": DATE,
            "primary_location": {"landing_page_url": page("openalex", n), "source": None},
            "abstract_inverted_index": {
                word: [at] for at, word in reversed(list(enumerate(f"{TEXT} {n}.".split())))
            },
        }
        for n in take((number - 1) * size, size)
    ]
    meta = {"count": len(take(0, 10_000)), "page": number, "per_page": size, "db_response_time_ms": 3}
    return {"meta": meta, "results": results}


def elasticsearch(values, take):
    results = _each("elasticsearch", take(values["from"], values["size"]), snippet="body")
    return {"hits": {"hits": [{"_id": result["url"], "_source": result} for result in results]}}


def ddgs(values, take):
    assert "s" not in values, "Asking for a second page marks the caller as a robot."
    entries = (
        f'<div class="result__body"><h2>Note {n}</h2><a href="{page("ddgs", n)}">{TEXT} {n}.</a></div>'
        for n in take(0, 25)
    )
    return f"<html><body>{''.join(entries)}</body></html>"


SERVICES = {
    service.__name__: service
    for service in (bing, brave, ddgs, elasticsearch, exa, openalex, searxng, serpapi, tavily, wikipedia)
}


class FakeSearch(LoopbackServer):
    """Each service holds `total` results.

    `script` holds a service's replies to give first: a status, a body and perhaps headers; None for the
    usual; or a function, which is called before the usual.
    """

    def __init__(self):
        self.total = 250
        self.requests = []
        self.script = {name: [] for name in SERVICES}

    def answer(self, http):
        address = urlsplit(http.path)
        service, values = address.path.split("/")[1], dict(parse_qsl(address.query))
        values |= json.loads(http.body) if http.body.startswith(b"{") else dict(parse_qsl(http.body.decode()))
        self.requests.append(Request(service, values, {k.lower(): v for k, v in http.headers.items()}))
        reply = self.script[service].pop(0) if self.script[service] else None
        if callable(reply):
            reply = reply() and None
        status, body, *headers = reply or (200, SERVICES[service](values, self.take))
        return status, dict(*headers), (body if isinstance(body, str) else json.dumps(body)).encode()

    def take(self, start, count):
        return range(self.total)[start : start + count]
