"""The public commonsense sets, each turned into a plain multiple-choice question."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from prosolve.errors import InputError
from prosolve.files import read_text
from prosolve.puzzle.formats.record import Record

_PIQA = {"goal", "sol1", "sol2"}
_SOCIAL_IQA = {"context", "question", "answerA", "answerB", "answerC"}


def converted(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields under plain names. Those of other files stay as they are."""
    label = fields.get("label")
    try:
        if isinstance(nested := fields.get("question"), dict):  # RiddleSense and CommonsenseQA.
            return fields | {"question": nested["stem"], "choices": nested["choices"]}
        if fields.keys() >= _PIQA:
            choices = [fields["sol1"], fields["sol2"]]
            return {"question": fields["goal"], "choices": choices, "answer_index": label}
        if fields.keys() >= _SOCIAL_IQA:
            choices = [fields[f"answer{letter}"] for letter in "ABC"]
            text = f"{fields['context']} {fields['question']}"
            return {"question": text, "choices": choices, "answer_number": label}
        if "ctx_a" in fields:  # HellaSwag.
            choices = [f"{fields['ctx_b']} {ending}" for ending in fields["endings"]]
            return {"question": fields["ctx_a"], "choices": choices, "answer_index": label}
        if "sent1" in fields:  # SWAG.
            choices = [f"{fields['sent2']} {fields[f'ending{n}']}" for n in range(4)]
            return {"question": fields["sent1"], "choices": choices, "answer_index": label}
    except (KeyError, TypeError) as error:
        raise InputError(f"a field is missing or damaged: {error}") from None
    return fields


def with_labels_beside(path: Path, records: list[Record]) -> list[Record]:
    """PIQA and Social IQa keep the answers to train.jsonl in train-labels.lst."""
    beside = path.with_name(f"{path.stem}-labels.lst")
    if not beside.is_file():
        return records
    labels = read_text(beside).split()
    if len(labels) != len(records):
        raise InputError(f"{beside} has {len(labels)} labels for {len(records)} questions")
    return [
        replace(record, fields=record.fields | {"label": label})
        if isinstance(record.fields, dict)
        else record
        for record, label in zip(records, labels, strict=True)
    ]
