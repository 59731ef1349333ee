"""Which addresses a page may send us to."""

from ipaddress import IPv4Address, IPv4Network, IPv6Network, ip_address

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# `is_global` admits these: parts of the first in some releases of Python, and Azure's host agent.
_LOCAL_SERVICES = (IPv4Network("192.0.0.0/24"), IPv4Network("168.63.129.16/32"))


def is_public(text: str) -> bool:
    address = ip_address(text)
    if not isinstance(address, IPv4Address):
        carried = address.ipv4_mapped or address.sixtofour
        if address in _NAT64:
            carried = IPv4Address(address.packed[-4:])
        if carried is None:
            return address in _GLOBAL_UNICAST and address.is_global
        address = carried
    is_service = any(address in network for network in _LOCAL_SERVICES)
    return address.is_global and not address.is_multicast and not is_service
