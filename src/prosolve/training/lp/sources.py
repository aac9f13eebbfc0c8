"""Loading training problems from users' files."""

import hashlib
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from prosolve.errors import InputError
from prosolve.files import json_lines, read_text
from prosolve.lp.nl4opt.records import parse_record
from prosolve.training.lp.conversion import convert_record
from prosolve.training.lp.example import Example
from prosolve.training.lp.marks import holds_marks, marks_files, read_problems
from prosolve.training.runs import source_name


def load_examples(paths: list[Path]) -> tuple[list[Example], dict[str, Any]]:
    """All the examples, and for the manifest, each source's hash and count."""
    examples, sources = [], {}
    for path in paths:
        files = marks_files([path])
        found = (
            [e for f in files for e in read_problems(f)] if holds_marks(path) else _records(path)
        )
        if not found:
            raise InputError(f"{path} has no problems that can be trained on")
        digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
        sources[source_name(path)] = {"sha256": digest, "problems": len(found)}
        examples += found
    return examples, sources


def _records(path: Path) -> list[Example]:
    examples, left_out = [], Counter[str]()
    for number, line in json_lines(read_text(path)):
        try:
            if isinstance(line, InputError):
                raise line
            record = parse_record(line)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        try:
            examples.append(convert_record(record))
        except InputError as error:
            left_out[str(error)] += 1
    for reason, count in left_out.items():
        print(f"{path}: left out {count}: {reason}", file=sys.stderr)
    return examples
