"""Writing a trained pointer network as ONNX."""

from pathlib import Path

import torch

from prosolve.lp.readers.pointer.model import LINKER, TAGGER
from prosolve.lp.readers.pointer.nodes import NODE_COLUMNS
from prosolve.lp.readers.pointer.tokens import PLACES
from prosolve.training.export import export_encoder, export_module
from prosolve.training.lp.pointer.network import PointerNetwork


def export_network(network: PointerNetwork, folder: Path) -> None:
    network.cpu().eval()
    ids = torch.ones(1, 20, dtype=torch.long)
    export_encoder(network.tagger, {"ids": ids, "shapes": ids.clone()}, folder / TAGGER)
    inputs = {
        "tokens": torch.zeros(1, 20, network.tagger.width),
        "places": torch.zeros(1, 20, len(PLACES), dtype=torch.long),
        "nodes": torch.zeros(1, 7, len(NODE_COLUMNS), dtype=torch.long),
    }
    lengths = {"tokens": "token_count", "places": "token_count", "nodes": "node_count"}
    export_module(network.linker, inputs, lengths, folder / LINKER)
