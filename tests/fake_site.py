"""A web site on loopback."""

from tests.support import LoopbackServer

BEES = "Bees carry nectar to the hive and fan it with their wings until most of its water is gone."
TYRES = "Winter tyres grip better on ice, since their rubber stays soft when the road is cold."


def article(*paragraphs, head=""):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    menu, footer = '<nav><a href="/">Home</a></nav>', "<footer>© 2001 Example</footer>"
    html = f"<html><head>{head}</head><body>{menu}<article>{body}</article>{footer}</body></html>"
    return 200, {"Content-Type": "text/html; charset=utf-8"}, html.encode()


def pdf(text):
    stream = f"BT /F1 9 Tf 20 700 Td ({text}) Tj ET"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << "
        "/Font << /F1 5 0 R >> >> >>",
        f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        "<< /CreationDate (D:20190304120000Z) >>",
    ]
    file, table = "%PDF-1.4\n", "xref\n0 7\n0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<< /Size 7 /Root 1 0 R /Info 6 0 R >>\nstartxref\n{len(file)}\n%%EOF"
    return 200, {"Content-Type": "application/octet-stream"}, (file + table + end).encode()


class FakeSite(LoopbackServer):
    def __init__(self):
        self.pages = {}
        self.requests = []

    def hit(self, path, page):
        self.pages[path] = page
        snippet = "Bees turn nectar into honey by drying it in the comb. Grade 7."
        return {"title": f"Honey {path[1:]}", "snippet": snippet, "url": self.address + path}

    def answer(self, http):
        self.requests.append((http.path, http.headers))
        return self.pages.get(http.path, (404, {}, b""))
