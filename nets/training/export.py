"""Between a torch network and the one net file, in both directions."""

import logging
import warnings
from pathlib import Path

import onnx
import torch

from oneply.engines.errors import ModelError
from oneply.nets.architecture import Architecture
from oneply.nets.encoders.encoder import NetInputs
from oneply.nets.model_file import Card, NetFile, write_net
from oneply.nets.training.network import Network


def export_net(network: Network, card: Card, path: Path) -> None:
    free = torch.export.Dim.DYNAMIC
    shapes = [{0: free} for _ in NetInputs._fields]
    if network.squares is None:
        shapes[0] |= {2: free, 3: free}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.eval(),
            tuple(map(torch.from_numpy, network.example)),
            input_names=NetInputs._fields,
            output_names=["policy", "wdl"],
            dynamic_shapes=shapes,
            opset_version=18,
            dynamo=True,
            verbose=False,
        )
    network.train()
    assert program
    model = program.model_proto
    graph = model.graph
    # The exporter's notes hold stack traces, and with them the trainer's own paths.
    for part in [graph, *graph.node, *graph.input, *graph.output, *graph.initializer]:
        part.ClearField("metadata_props")
    graph.ClearField("value_info")
    write_net(path, card, model.SerializeToString())


def import_net(net: NetFile) -> Network:
    card = net.card
    try:
        network = Network(card.game, card.encoder, Architecture(**card.architecture))
        stored = {x.name: x for x in onnx.load_model_from_string(net.onnx).graph.initializer}
        weights = {name: onnx.numpy_helper.to_array(stored[name]) for name in network.state_dict()}
        network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
    except (KeyError, TypeError, RuntimeError) as error:
        raise ModelError(f"the net's weights do not fit its architecture: {error}") from None
    return network
