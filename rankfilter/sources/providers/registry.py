"""Finding providers through their entry point, setting one up, and telling whether it is ready."""

import re
from dataclasses import dataclass

from rankfilter.provider import Provider, ProviderError
from rankfilter.support.installed import entries
from rankfilter.workspace import Workspace
from rankfilter.workspace.settings import Settings, check_address
from rankfilter.workspace.variables import Variables

GROUP = "rankfilter.providers"


def names() -> list[str]:
    return list(entries(GROUP))


def create(name: str) -> Provider:
    """Return the named provider with its defaults, which is enough to read a saved reply."""
    try:
        provider: Provider = entries(GROUP)[name].load()()
    except Exception as error:  # another package's fault must not take the other providers down
        raise ProviderError(
            "not set up", f"its package could not be loaded ({type(error).__name__}); install it again"
        ) from error
    provider.label = provider.label or name
    return provider


def address_variable(name: str) -> str:
    """Return the name of the environment variable that can hold a provider's address."""
    return re.sub(r"\W", "_", name.upper()) + "_URL"


def configure(name: str, settings: Settings, variables: Variables) -> Provider:
    """Return the named provider with the address, options and key that the user has set."""
    provider = create(name)
    options = dict(settings.providers.get(name, {}))
    configured_url = options.pop("url", "")
    try:
        provider.url = configured_url or check_address(variables.get(address_variable(name))) or provider.url
    except ValueError as error:
        raise ProviderError("not set up", f"{address_variable(name)} {error}") from None
    if unknown := options.keys() - provider.options.keys():
        known = ", ".join(["url", *provider.options])
        raise ProviderError(
            "not set up", f"the setting providers.{name}.{min(unknown)} is unknown; use {known}"
        )
    provider.options = {**provider.options, **options}
    if provider.key_variable:
        lookup = variables.get if configured_url else variables.for_address(address_variable(name))
        provider.key = lookup(provider.key_variable)
    return provider


@dataclass(frozen=True)
class Readiness:
    """Whether a provider can be used, and what must still be set up if not."""

    name: str
    provider: Provider  # with its defaults only, so that it holds no key
    missing: str  # empty when it is ready
    key_variable: str = ""
    has_key: bool = False


def readiness(workspace: Workspace) -> list[Readiness]:
    """Return the readiness of every installed provider."""
    settings = workspace.settings()
    found = []
    for name in names():
        plain = Provider()
        plain.label = name
        try:
            plain = create(name)
            set_up = configure(name, settings, workspace.variables)
            found.append(Readiness(name, plain, set_up.missing(), set_up.key_variable, bool(set_up.key)))
        except ProviderError as error:
            found.append(Readiness(name, plain, str(error)))
    # Those that work as they are come first.
    return sorted(found, key=lambda entry: (not entry.provider.url, entry.provider.key_required))
