"""Outside engines as Players: one file a protocol, registered here."""

from oneply.engines.registry import Registry
from oneply.protocols.clients.client import Client

CLIENTS = Registry[type[Client]](
    "protocol",
    __name__,
    {
        "uci": "uci:UciClient",
        "usi": "usi:UsiClient",
        "gtp": "gtp:GtpClient",
        "nboard": "nboard:NboardClient",
        "gomocup": "gomocup:GomocupClient",
    },
)
