"""One file a way of choosing a move, registered here."""

from oneply.engines.pickers.picker import Picker
from oneply.engines.registry import Registry

PICKERS = Registry[Picker](
    "picker",
    __name__,
    {"policy": "policy:by_policy", "value": "value:by_value", "blend": "blend:by_blend"},
)
