"""Loading and running the files of an exported model."""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from prosolve.errors import InputError

Floats = NDArray[np.float32]
TOKENIZER = "tokenizer.json"


class Session:
    """Runs one unpadded sequence a call: with int8, batch mates would change the result."""

    def __init__(self, path: Path, threads: int = 0) -> None:
        """With `threads` 0, all cores are used."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        # Idle threads would otherwise spin on the cores that the next stage needs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except Exception as error:  # Its error classes share no narrower base.
            raise InputError(f"{path} is missing or damaged") from error

    def run(self, **inputs: NDArray[Any]) -> list[Floats]:
        batch = {name: array[None] for name, array in inputs.items()}
        return [output[0] for output in self._session.run(None, batch)]


def load_tokenizer(folder: Path) -> Tokenizer:
    try:
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    except Exception as error:  # It raises nothing narrower.
        raise InputError(f"{folder / TOKENIZER} is missing or damaged") from error
    return without_limits(tokenizer)


def without_limits(tokenizer: Tokenizer) -> Tokenizer:
    """No text is cut or padded, and a "[SEP]" that a user types stays plain text."""
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.encode_special_tokens = True
    return tokenizer
