"""The optional parts of an install."""

import importlib.util

from prosolve.errors import ProsolveError

_PACKAGES = {
    "train": ("torch", "transformers", "accelerate", "onnx"),
    "plot": ("matplotlib",),
    "web": ("fastapi", "uvicorn", "matplotlib"),
}


def require(extra: str, use: str) -> None:
    if not all(map(importlib.util.find_spec, _PACKAGES[extra])):
        raise ProsolveError(f'{use} needs an extra: in a clone, run pip install ".[{extra}]"')
