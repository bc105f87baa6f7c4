"""The torch side of a net. One file a kind, registered here."""

from typing import TYPE_CHECKING

from oneply.engines.registry import Registry

if TYPE_CHECKING:
    from oneply.nets.training.networks.network import Network

NETWORKS: "Registry[type[Network]]" = Registry(
    "kind of net",
    __name__,
    {
        "resnet": "resnet:ResNet",
        "attention": "attention:AttentionNet",
        "plain": "plain:PlainNet",
        "tokens": "tokens:TokenNet",
        "tokens-gated": "tokens_gated:GatedTokenNet",
    },
)
