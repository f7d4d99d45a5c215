"""Whether a provider could be asked, without asking it."""

from dataclasses import dataclass

from rankfilter.provider import Provider, ProviderError
from rankfilter.sources.providers import registry
from rankfilter.workspace import Workspace


@dataclass(frozen=True)
class Readiness:
    name: str
    provider: Provider  # with its defaults only, so that it holds no key
    missing: str  # empty when it is ready
    key_variable: str = ""
    has_key: bool = False


def readiness(workspace: Workspace) -> list[Readiness]:
    settings, found = workspace.settings(), []
    for name in registry.names():
        plain = Provider()
        plain.label = name
        try:
            plain = registry.create(name)
            set_up = registry.configure(name, settings, workspace.variables)
            found.append(Readiness(name, plain, set_up.missing(), set_up.key_variable, bool(set_up.key)))
        except ProviderError as error:
            found.append(Readiness(name, plain, str(error)))
    # Those that work as they are come first.
    return sorted(found, key=lambda entry: (not entry.provider.url, entry.provider.key_required))
