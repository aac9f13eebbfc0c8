"""A model folder's card, written from its manifest."""

from pathlib import Path

from prosolve.runtime.folder import Manifest


def write_card(folder: Path, manifest: Manifest) -> None:
    lines = [
        f"# prosolve model: {manifest.task}, {manifest.method}",
        "",
        f"Fine-tuned from `{manifest.base_model}` and exported as ONNX, with the encoder in int8.",
        "The terms of the base model and of the data below carry over to these weights.",
        "",
        "| trained on | problems | SHA-256 |",
        "|---|---|---|",
        *(f"| `{name}` | {s['problems']} | `{s['sha256']}` |" for name, s in manifest.data.items()),
        "",
        "| setting | value |",
        "|---|---|",
        *(f"| {name} | {value} |" for name, value in manifest.settings.items()),
        f"| least confidence to answer | {manifest.least_confidence} |",
        "",
        "| development score, with `--best-guess` | value |",
        "|---|---|",
        *(f"| {name} | {value} |" for name, value in manifest.scores.items()),
    ]
    (folder / "README.md").write_text("\n".join(lines) + "\n", "utf-8")
