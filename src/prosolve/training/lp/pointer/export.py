"""Writing a trained pointer network as int8 ONNX."""

import copy
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from torch import Tensor, nn
from transformers.models.bert.modeling_bert import BertSelfAttention

from prosolve.lp.readers.pointer.model import LINKER, TAGGER
from prosolve.lp.readers.pointer.nodes import NODE_COLUMNS
from prosolve.lp.readers.pointer.tokens import PLACES
from prosolve.training.lp.pointer.network import PointerNetwork, Tagger


def export_network(network: PointerNetwork, folder: Path) -> None:
    network.cpu().eval()
    ids = torch.ones(1, 20, dtype=torch.long)
    linker_inputs = {
        "tokens": torch.zeros(1, 20, network.tagger.width),
        "places": torch.zeros(1, 20, len(PLACES), dtype=torch.long),
        "nodes": torch.zeros(1, 7, len(NODE_COLUMNS), dtype=torch.long),
    }
    _export(network.linker, linker_inputs, folder / LINKER)
    with tempfile.TemporaryDirectory() as scratch:
        full_size = Path(scratch) / TAGGER
        _export(
            _with_fused_attention(network.tagger), {"ids": ids, "shapes": ids.clone()}, full_size
        )
        optimize_model(str(full_size), "bert", opt_level=0).save_model_to_file(str(full_size))
        # Seven-bit weights: eight can overflow on processors without VNNI.
        quantize_dynamic(
            full_size,
            folder / TAGGER,
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )


class _FusedAttention(torch.autograd.Function):
    """Exports as onnxruntime's own attention, which its optimiser does not find in this graph."""

    @staticmethod
    def forward(context: Any, states: Tensor, weight: Tensor, bias: Tensor, heads: int) -> Tensor:
        parts = (states @ weight + bias).unflatten(-1, (3, heads, -1)).permute(2, 0, 3, 1, 4)
        attended = nn.functional.scaled_dot_product_attention(parts[0], parts[1], parts[2])
        return attended.transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, states: Any, weight: Any, bias: Any, heads: int) -> Any:
        attended = graph.op("com.microsoft::Attention", states, weight, bias, num_heads_i=heads)
        return attended.setType(states.type())


class _SelfAttention(nn.Module):
    def __init__(self, original: BertSelfAttention) -> None:
        super().__init__()
        layers = original.query, original.key, original.value
        self.weight = nn.Parameter(torch.cat([layer.weight for layer in layers]).T.contiguous())
        self.bias = nn.Parameter(torch.cat([layer.bias for layer in layers]))
        self.heads = original.num_attention_heads

    def forward(self, states: Tensor, *_: Any, **__: Any) -> tuple[Tensor, None]:
        attend: Callable[..., Tensor] = _FusedAttention.apply
        return attend(states, self.weight, self.bias, self.heads), None


def _with_fused_attention(tagger: Tagger) -> Tagger:
    tagger = copy.deepcopy(tagger)
    for name, module in list(tagger.named_modules()):
        if isinstance(module, BertSelfAttention):
            tagger.set_submodule(name, _SelfAttention(module))
    return tagger


def _export(module: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    lengths = {name: {1: "node_count" if name == "nodes" else "token_count"} for name in inputs}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            dynamic_axes=lengths,
            opset_version=18,
            dynamo=False,
        )
