"""A model folder: a manifest beside the weights. Nothing in one is code."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from prosolve.errors import InputError
from prosolve.files import Location

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
SHIPPED = Path(__file__).parent.parent / "weights"


@dataclass(frozen=True, slots=True)
class Manifest:
    task: str
    method: str
    base_model: str
    settings: dict[str, Any]
    data: dict[str, Any]
    """Each training source by name, with its SHA-256 and how many problems it gave."""
    scores: dict[str, float] = field(default_factory=dict)
    least_confidence: float = 0.0
    """A reading that is less likely than this is not answered."""

    def save(self, folder: Path) -> None:
        fields = {"format_version": FORMAT_VERSION, **asdict(self)}
        (folder / MANIFEST).write_text(json.dumps(fields, indent=2) + "\n", "utf-8")


def locate(model: Location | None, task: str) -> tuple[Path, int]:
    """A cache key: the folder and when it was written, so that one trained again loads again."""
    folder = SHIPPED / task if model is None else Path(model).resolve()
    manifest = folder / MANIFEST
    return folder, manifest.stat().st_mtime_ns if manifest.exists() else 0


def load_manifest(folder: Path, task: str) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"{folder} is not a model folder: it has no {MANIFEST}")
    try:
        fields = json.loads(path.read_bytes())
        version = fields.pop("format_version")
        manifest = Manifest(**fields) if version <= FORMAT_VERSION else None
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{path} is damaged: {error}") from None
    if manifest is None:
        raise InputError(
            f"{folder} has format {version}, and this release reads up to {FORMAT_VERSION}: "
            "upgrade prosolve"
        )
    if manifest.task != task:
        raise InputError(f"{folder} holds a model for '{manifest.task}', not for '{task}'")
    return manifest
