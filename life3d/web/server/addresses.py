"""Finds the addresses at which pupils can reach this computer."""

import socket

import psutil

USUAL_PORT = 8373  # it stays the same, since a browser keeps work for one address and port
THIS_COMPUTER = "127.0.0.1"
_VIRTUAL = "docker", "br-", "veth", "vir", "vm", "vbox", "tun", "utun", "tailscale", "wg"


def own_addresses() -> list[str]:
    """List those of real networks first, and last the one that only this computer can use."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    usable = (address for _is_virtual, address in sorted(found))
    return [*(each for each in usable if not each.startswith(("127.", "169.254."))), THIS_COMPUTER]


def pupils_link(host: str, port: int, secret: str) -> str:
    host = own_addresses()[0] if host == "0.0.0.0" else host
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/#class={secret}"
