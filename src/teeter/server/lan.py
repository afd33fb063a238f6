"""This machine's addresses on its networks, from its list of interfaces: nothing is sent to find them."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

Address = IPv4Address | IPv6Address

# Bridges of containers and virtual machines, and tunnels: a phone on the Wi-Fi cannot reach these.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "bridge", "lxc", "lxd", "cni", "podman")
_TUNNELS = ("tun", "utun", "tap", "wg", "tailscale", "zt")
_VIRTUAL_ON_WINDOWS = ("virtual", "vmware", "vpn")


def reachable_at(listening_on: str) -> list[str]:
    """The addresses by which other devices reach a listener, the likeliest first."""
    bound = ip_address(listening_on)
    if not bound.is_unspecified:
        return [] if bound.is_loopback else [str(bound)]
    found = [
        (adapter.nice_name, ip_address(own.ip if isinstance(own.ip, str) else own.ip[0]))
        for adapter in ifaddr.get_adapters()
        for own in adapter.ips
    ]
    return likeliest_first((name, address) for name, address in found if address.version == bound.version)


def likeliest_first(interfaces: Iterable[tuple[str, Address]]) -> list[str]:
    usable = [(name, address) for name, address in interfaces if not (address.is_loopback or address.is_link_local)]
    usable.sort(key=lambda found: (_is_virtual(found[0]), not str(found[1]).startswith("192.168.")))
    return list(dict.fromkeys(str(address) for _, address in usable))


def base_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _is_virtual(interface: str) -> bool:
    name = interface.lower()
    return name.startswith(_VIRTUAL + _TUNNELS) or any(word in name for word in _VIRTUAL_ON_WINDOWS)
