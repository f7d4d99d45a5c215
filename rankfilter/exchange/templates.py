from importlib.resources import files

from jinja2 import Template


def render(name: str, **values: object) -> str:
    """Return a template from this folder, filled in with every value escaped."""
    source = (files("rankfilter.exchange") / name).read_text(encoding="utf-8")
    return str(Template(source, autoescape=True).render(**values))
