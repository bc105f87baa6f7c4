"""Between a torch network and the one net file, in both directions."""

import copy
import logging
import warnings
from pathlib import Path

import onnx
import torch
from google.protobuf.message import DecodeError

from oneply.engines.errors import ModelError
from oneply.nets.architecture import Architecture
from oneply.nets.encoders.encoder import NetInputs
from oneply.nets.model_file import Card, NetFile, write_net
from oneply.nets.training.networks import NETWORKS
from oneply.nets.training.networks.network import Network


def _trace(network: Network) -> onnx.ModelProto:
    # With random weights, so that the exporter neither merges equal ones nor drops zeros.
    network = copy.deepcopy(network).cpu().eval()
    chance = torch.Generator().manual_seed(0)
    for weight in network.parameters():
        torch.nn.init.normal_(weight, generator=chance)
    free = torch.export.Dim.DYNAMIC
    shapes = [{0: free} for _ in NetInputs._fields]
    if network.encoder.fixed_side is None:
        shapes[0] |= {2: free, 3: free}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network,
            tuple(map(torch.from_numpy, network.example)),
            input_names=NetInputs._fields,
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


def _store_at_16_bits(graph: onnx.GraphProto, name: str) -> None:
    """Only the rows that are looked up get widened, which saves memory and time in loading."""
    (place,) = (place for place, node in enumerate(graph.node) if name in node.input)
    lookup = graph.node[place]
    wide = lookup.output[0]
    lookup.output[0] = narrow = f"{wide}.narrow"
    cast = onnx.helper.make_node("Cast", [narrow], [wide], to=onnx.TensorProto.FLOAT)
    graph.node.insert(place + 1, cast)


class Exporter:
    """Tracing takes seconds, so it is done once, and each export only puts the weights in."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._model = _trace(network)
        # A table is nearly all of its net's file.
        self._tables = [name for name in network.state_dict() if name.endswith("_table")]
        for name in self._tables:
            _store_at_16_bits(self._model.graph, name)

    def write(self, card: Card, path: Path) -> None:
        stored = {tensor.name: tensor for tensor in self._model.graph.initializer}
        for name, weight in self._network.state_dict().items():
            array = (weight.half() if name in self._tables else weight).cpu().numpy()
            stored[name].CopyFrom(onnx.numpy_helper.from_array(array, name))
        write_net(path, card, self._model.SerializeToString())


def build_network(card: Card) -> Network:
    """The net that the card describes, untrained."""
    architecture = Architecture(**card.architecture)
    return NETWORKS[architecture.kind](card.game, card.encoder, architecture)


def import_net(net: NetFile) -> Network:
    try:
        network = build_network(net.card)
        stored = {x.name: x for x in onnx.load_model_from_string(net.onnx).graph.initializer}
        weights = {name: onnx.numpy_helper.to_array(stored[name]) for name in network.state_dict()}
        network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
    except (KeyError, TypeError, ValueError, RuntimeError, DecodeError) as error:
        raise ModelError(f"the net's weights do not fit its architecture: {error}") from None
    return network
