"""BRAINTEASER's .npy files, loose or inside its archive (as in BTDATA.zip/SP_train)."""

import io
import pickle
from pathlib import Path
from typing import Any

import numpy as np

from prosolve.errors import InputError
from prosolve.files import MAX_BATCH_BYTES
from prosolve.puzzle.formats.record import Record

WITH_TEST_QUESTIONS = ("sentence_puzzle", "word_puzzle")
_PASSWORD = b"brainteaser"  # Published by its authors; it only keeps crawlers out.
_ARRAY_PARTS = {
    "_reconstruct": np.empty(0).__reduce__()[0],
    "ndarray": np.ndarray,
    "dtype": np.dtype,
}


def is_brainteaser(path: Path) -> bool:
    return path.suffix.lower() in (".npy", ".zip") or _is_in_archive(path)


def file_holding(path: Path) -> Path:
    return path.parent if _is_in_archive(path) else path


def records(path: Path) -> list[Record]:
    if path.suffix.lower() == ".zip":
        raise InputError(f"{path} is an archive: name a part of it, as in {path / 'SP_train'}")
    try:
        rows = [
            {"id": row.get("id"), "question": row["question"], "choices": row["choice_list"]}
            | {"answer_index": row.get("label")}
            for row in _load(path)
        ]
        # The test questions have their ids and answers in a file of their own.
        answers = path.with_stem(f"{path.stem}_answer")
        if rows and rows[0]["id"] is None and (_is_in_archive(path) or answers.exists()):
            for row, (identifier, label) in zip(rows, _load(answers), strict=True):
                row.update(id=identifier, answer_index=label)
    except InputError:
        raise
    except (pickle.PickleError, EOFError, LookupError, TypeError, ValueError, AttributeError):
        raise InputError(f"{path} is not a file of BRAINTEASER questions") from None
    return [Record(number, row) for number, row in enumerate(rows, 1)]


def _is_in_archive(path: Path) -> bool:
    return path.parent.suffix.lower() == ".zip" and path.parent.is_file()


def _load(path: Path) -> Any:
    stream = io.BytesIO(_unzipped(path) if _is_in_archive(path) else path.read_bytes())
    np.lib.format.read_magic(stream)
    _, _, dtype = np.lib.format.read_array_header_1_0(stream)
    if dtype.hasobject:
        return _ArraysOnly(stream).load().tolist()
    stream.seek(0)
    return np.load(stream, allow_pickle=False).tolist()


def _unzipped(path: Path) -> bytes:
    import pyzipper

    try:
        with pyzipper.AESZipFile(path.parent) as archive:
            parts = {Path(name).stem: name for name in archive.namelist()}
            if path.stem not in parts:
                raise InputError(f"{path.parent} has no {path.stem}: it has {', '.join(parts)}")
            if archive.getinfo(parts[path.stem]).file_size > MAX_BATCH_BYTES:
                raise InputError(f"{path} is past the limit of {MAX_BATCH_BYTES:,} bytes")
            data: bytes = archive.read(parts[path.stem], _PASSWORD)
    except (pyzipper.BadZipFile, RuntimeError):
        raise InputError(f"{path.parent} is damaged, or is not BRAINTEASER's archive") from None
    return data


class _ArraysOnly(pickle.Unpickler):
    """These files are pickles, which could otherwise run any code."""

    def find_class(self, module: str, name: str) -> Any:
        if module.partition(".")[0] == "numpy" and name in _ARRAY_PARTS:
            return _ARRAY_PARTS[name]
        raise pickle.UnpicklingError(f"{module}.{name} is not allowed")
