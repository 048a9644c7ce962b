"""The addresses at which phones may reach this machine."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address

import ifaddr
from cachetools.func import ttl_cache
from msgspec import Struct

_VIRTUAL = re.compile(
    r"^(br-|veth|tun|tap|utun|wg|ppp|zt|lxc|lxd|cni|virbr|vmnet|ipsec)"
    r"|docker|podman|vpn|virtual|vmware|vbox|hyper-v|vethernet|tailscale|zerotier|wireguard|wintun",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
#: Windows gives its own hotspot this address, on a wireless card that it calls virtual.
_WINDOWS_HOTSPOT = "192.168.137.1"


class Interface(Struct, frozen=True):
    name: str
    address: str

    @property
    def is_connected(self) -> bool:
        """A card that no network answers gives itself an address in 169.254."""
        return not IPv4Address(self.address).is_link_local


def is_local(host: str) -> bool:
    """Whether a host name means "this machine" to whoever uses it."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@ttl_cache(ttl=3)
def list_interfaces() -> list[Interface]:
    """At most a few seconds old: every page shows an address, and asking can be slow."""
    return [
        Interface(adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def likeliest_first(interfaces: Iterable[Interface]) -> list[Interface]:
    """Wi-Fi, this machine's hotspot, cables, containers and VPNs, then disconnected cards.

    The kind of card says more than the range. A hotspot's card may keep its address once it is
    off, so it does not come first.
    """

    def unlikeliness(interface: Interface) -> tuple[bool, ...]:
        wireless = bool(_WIRELESS.search(interface.name))
        hotspot = wireless and interface.address == _WINDOWS_HOTSPOT
        return (
            not interface.is_connected,
            bool(_VIRTUAL.search(interface.name)) and not hotspot,
            not wireless,
            hotspot,
            not IPv4Address(interface.address).is_private,
        )

    return sorted((i for i in interfaces if not is_local(i.address)), key=unlikeliness)
