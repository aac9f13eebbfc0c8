"""Writing a network as ONNX."""

import copy
import tempfile
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.fusion_options import FusionOptions
from onnxruntime.transformers.optimizer import optimize_model
from torch import Tensor, nn
from transformers.models.bert.modeling_bert import BertSelfAttention
from transformers.models.roberta.modeling_roberta import RobertaSelfAttention


def export_module(
    module: nn.Module, inputs: dict[str, Tensor], lengths: Mapping[str, str], path: Path
) -> None:
    """`lengths` names each input's second axis, which may have any length."""
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            dynamic_axes={name: {1: lengths[name]} for name in inputs},
            opset_version=18,
            dynamo=False,
        )


def export_encoder(module: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    """In int8, for one unpadded sequence. Each input has a value for each token."""
    with tempfile.TemporaryDirectory() as scratch:
        full_size = Path(scratch) / path.name
        lengths = dict.fromkeys(inputs, "token_count")
        export_module(_with_fused_attention(module), inputs, lengths, full_size)
        fusions = FusionOptions("bert")
        fusions.enable_embed_layer_norm = False  # It expects a mask, and fails without one.
        fused = optimize_model(str(full_size), "bert", opt_level=0, optimization_options=fusions)
        fused.save_model_to_file(str(full_size))
        # Seven-bit weights: eight can overflow on processors without VNNI.
        quantize_dynamic(
            full_size,
            path,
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
    def __init__(self, original: BertSelfAttention | RobertaSelfAttention) -> None:
        super().__init__()
        layers = original.query, original.key, original.value
        self.weight = nn.Parameter(torch.cat([layer.weight for layer in layers]).T.contiguous())
        self.bias = nn.Parameter(torch.cat([layer.bias for layer in layers]))
        self.heads = original.num_attention_heads

    def forward(self, states: Tensor, *_: Any, **__: Any) -> tuple[Tensor, None]:
        attend: Callable[..., Tensor] = _FusedAttention.apply
        return attend(states, self.weight, self.bias, self.heads), None


def _with_fused_attention(network: nn.Module) -> nn.Module:
    network = copy.deepcopy(network)
    for name, module in list(network.named_modules()):
        if isinstance(module, BertSelfAttention | RobertaSelfAttention):
            network.set_submodule(name, _SelfAttention(module))
    return network
