"""Between a torch network and the one net file, in both directions."""

import copy
import logging
import warnings
from collections.abc import Mapping
from pathlib import Path

import onnx
import torch
from google.protobuf.message import DecodeError
from torch import Tensor

from oneply.engines.errors import ModelError
from oneply.nets.architecture import Architecture
from oneply.nets.encoder import Array, PlaneInputs
from oneply.nets.model_file import Card, NetFile, write_net
from oneply.nets.quantisation import quantised_table
from oneply.nets.training.models import NETWORKS
from oneply.nets.training.models.network import Network
from oneply.nets.weight_tensors import nnue_model, put_tensors, read_weights


def _trace(network: Network) -> onnx.ModelProto:
    # With random weights, so that the exporter neither merges equal ones nor drops zeros.
    network = copy.deepcopy(network).cpu().eval()
    rng = torch.Generator().manual_seed(0)
    for weight in network.parameters():
        torch.nn.init.normal_(weight, generator=rng)
    free = torch.export.Dim.DYNAMIC
    shapes = [{0: free} for _ in PlaneInputs._fields]
    if network.encoder.fixed_side is None:
        shapes[0] |= {2: free, 3: free}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network,
            tuple(map(torch.from_numpy, network.example)),
            input_names=PlaneInputs._fields,
            output_names=["policy", "wdl"],
            dynamic_shapes=shapes,
            opset_version=18,
            dynamo=True,
            verbose=False,
        )
    assert program
    model: onnx.ModelProto = program.model_proto
    graph = model.graph
    # The exporter's notes hold stack traces, and with them the trainer's own paths.
    for part in [graph, *graph.node, *graph.input, *graph.output, *graph.initializer]:
        part.ClearField("metadata_props")
    graph.ClearField("value_info")
    return model


class Exporter:
    """Tracing takes seconds, so it is done once, and each export only puts the weights in."""

    def __init__(self, network: Network, table_bits: int = 16) -> None:
        self._network = network
        self._table_bits = table_bits
        self._model = nnue_model() if network.is_nnue else _trace(network)

    def _arrays(self, name: str, weight: Tensor) -> dict[str, Array]:
        # A table is nearly all of its net's file. Beside 8 bits there, 16 are ample for the rest.
        is_table, is_small = name.endswith("_table"), self._table_bits == 8
        if is_table and is_small:
            return quantised_table(name, weight.numpy())
        is_halved = is_table or (is_small and self._network.is_nnue)
        return {name: (weight.half() if is_halved else weight).numpy()}

    def write(self, card: Card, path: Path, weights: Mapping[str, Tensor] | None = None) -> None:
        """`weights` stand for the network's own."""
        for parameter, weight in (weights or self._network.state_dict()).items():
            put_tensors(self._model, self._arrays(parameter, weight.cpu()))
        write_net(path, card, self._model.SerializeToString())


def build_network(card: Card) -> Network:
    """The net that the card describes, untrained."""
    architecture = Architecture(**card.architecture)
    return NETWORKS[architecture.kind](card.game, card.encoder, architecture)


def import_net(net: NetFile) -> Network:
    try:
        network, weights = build_network(net.card), read_weights(net)
        network.load_state_dict({x: torch.tensor(weights[x]) for x in network.state_dict()})
    except (KeyError, TypeError, ValueError, RuntimeError, DecodeError) as error:
        raise ModelError(f"the net's weights do not fit its architecture: {error}") from None
    return network


def continued(parent: NetFile, card: Card) -> Network:
    """The card's net, which plays as the parent does. It may have more features, or be wider."""
    network, weights = build_network(card), import_net(parent).state_dict()
    for name, weight in network.state_dict().items():
        known = weights[name] if name in weights else weight[:0]
        if name == "token_table" and known.shape[1] < weight.shape[1]:
            # Signals and gates are a half each.
            weight, known = (x.view(len(x), 2, -1) for x in (weight, known))
        # New units stay random, and the old ones do not read them.
        weight = weight[..., : known.shape[-1]] if name.endswith("_table") else weight[: len(known)]
        weight.zero_()[tuple(map(slice, known.shape))] = known
    return network
