"""Finding providers through their entry point, and setting one up."""

import re

from rankfilter.provider import Provider, ProviderError
from rankfilter.support.plugins import entries
from rankfilter.workspace.settings import Settings, check_address
from rankfilter.workspace.variables import Variables

GROUP = "rankfilter.providers"


def names() -> list[str]:
    return list(entries(GROUP))


def create(name: str) -> Provider:
    """With its defaults, which is enough to read a saved reply."""
    try:
        provider: Provider = entries(GROUP)[name].load()()
    except Exception as error:  # another package's fault must not take the other providers down
        raise ProviderError(
            "not set up", f"its package could not be loaded ({type(error).__name__}); install it again"
        ) from error
    provider.label = provider.label or name
    return provider


def address_variable(name: str) -> str:
    return re.sub(r"\W", "_", name.upper()) + "_URL"


def configure(name: str, settings: Settings, variables: Variables) -> Provider:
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
