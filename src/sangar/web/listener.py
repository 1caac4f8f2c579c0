"""The socket that the server answers on."""

import errno
import ipaddress
import socket
import sys
from collections.abc import Mapping
from contextlib import suppress

from sangar.core.errors import InputError

_ANY_OTHER_COMPUTER = ("192.0.2.1", 9)
"""An address that is set aside for examples."""


def numeric_address(host: str) -> str:
    try:
        return str(ipaddress.ip_address("127.0.0.1" if host.lower() == "localhost" else host.strip("[]")))
    except ValueError:
        raise InputError(
            f"cannot serve on {host[:80]!r}: --host takes one of this computer's numeric addresses, or 0.0.0.0 for all"
            " of them. A name goes in --public-url"
        ) from None


def own_url(listener: socket.socket) -> str:
    """Where a browser finds it. One that listens on every address is found on the local network."""
    address, port = listener.getsockname()[:2]
    if ipaddress.ip_address(address).is_unspecified:
        address = _network_address()
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _network_address() -> str:
    """Connecting a datagram socket sends nothing, but makes the system choose the address that it would send from."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ANY_OTHER_COMPUTER)
        return str(probe.getsockname()[0])
    return "127.0.0.1"


def environment_for(listener: socket.socket, url: str, given: Mapping[str, str]) -> dict[str, str]:
    """What the settings of every worker must know. Any address but loopback is public, and so requires accounts."""
    names = [given.get("SANGAR_HOSTS", ""), url.removeprefix("http://").rpartition(":")[0]]
    if ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        return {"SANGAR_HOSTS": " ".join(names)}
    computer = socket.gethostname().lower()
    return {
        "SANGAR_HOSTS": " ".join([*names, computer, f"{computer.partition('.')[0]}.local"]),
        "SANGAR_PUBLIC_URL": given.get("SANGAR_PUBLIC_URL", "").strip() or url,
    }


def listen(address: str, port: int) -> socket.socket:
    """A listening socket whose connections send each write at once.

    A response is two writes, head and body. With Nagle's algorithm the second would wait some 40 ms for the
    acknowledgement of the first. asyncio turns it off only for sockets that name their protocol.
    """
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            if sys.platform != "win32":  # where it would let two servers share a port
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if address == "::":
                listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
            listener.bind((address, port))
            listener.listen()
        except OSError:
            listener.close()
            raise
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {port} is in use. Is Sangar already running? Choose another with --port") from None
        raise InputError(f"cannot serve on {address}, port {port}: {error.strerror or error}") from None
    return listener
