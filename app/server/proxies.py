"""Finds a client's address behind the proxies that the operator trusts."""

from collections.abc import Iterator, Sequence
from ipaddress import IPv4Network, ip_network
from typing import Any

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware, _TrustedHosts

_MAPPED_PREFIX = 96


class BehindProxies(ProxyHeadersMiddleware):
    def __init__(self, app: Any, trusted: Sequence[str]) -> None:
        super().__init__(app)
        self.trusted_hosts = _Proxies(trusted)


class _Proxies(_TrustedHosts):
    def __init__(self, trusted: Sequence[str]) -> None:
        self._trusts_anyone = any(each == "*" or not ip_network(each).prefixlen for each in trusted)
        super().__init__("*" if "*" in trusted else [*_in_both_families(trusted)])

    def get_trusted_client_address(self, x_forwarded_for: str) -> tuple[str, int]:
        # Where any address could be a proxy's, only the last entry is surely not the client's own.
        if self._trusts_anyone:
            x_forwarded_for = x_forwarded_for.rpartition(",")[2]
        return super().get_trusted_client_address(x_forwarded_for)


def _in_both_families(trusted: Sequence[str]) -> Iterator[str]:
    """A listener on `::` sees the IPv4 address 127.0.0.1 as ::ffff:127.0.0.1."""
    for network in map(ip_network, trusted):
        yield str(network)
        if isinstance(network, IPv4Network):
            yield f"::ffff:{network.network_address}/{network.prefixlen + _MAPPED_PREFIX}"
        elif plain := network.network_address.ipv4_mapped:
            yield f"{plain}/{network.prefixlen - _MAPPED_PREFIX}"
