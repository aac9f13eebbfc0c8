"""A model folder's card, written from its manifest."""

from pathlib import Path

from prosolve.runtime.folder import Manifest

# Public data, by the start of its SHA-256.
_TERMS = {
    "391d9dbd44122c80": "NL4Opt (MIT), with declarations as corrected in "
    "kostis-init/CP-LLMs-ICL (Apache-2.0)",
    "3982996c23ab8c2b": "BRAINTEASER; no licence is stated, so research use only",
    "d82423612b706aac": "RiddleSense; research use only",
    "58ffa3c8472410e2": "CommonsenseQA (MIT)",
    "4c5333dea02be6d2": "Social IQa (CC BY 4.0)",
    "93503cc97c679e45": "PIQA (AFL-3.0)",
}


def write_card(folder: Path, manifest: Manifest) -> None:
    settings = dict(manifest.settings)
    if manifest.least_confidence:
        settings["least confidence to answer"] = manifest.least_confidence
    lines = [
        f"# prosolve model: {manifest.task}, {manifest.method}",
        "",
        f"Trained from `{manifest.base_model}`.",
        "The terms of that model and of the data below carry over to these weights.",
        "",
        "| trained on | problems | source and terms | SHA-256 |",
        "|---|---|---|---|",
        *(
            f"| `{name}` | {source['problems']} "
            f"| {_TERMS.get(source['sha256'][:16], 'see the data itself')} | `{source['sha256']}` |"
            for name, source in manifest.data.items()
        ),
        "",
        "| setting | value |",
        "|---|---|",
        *(f"| {name} | {value} |" for name, value in settings.items()),
    ]
    if manifest.scores:
        lines += ["", "| development score, doubtful readings included | value |", "|---|---|"]
        lines += (f"| {name} | {value} |" for name, value in manifest.scores.items())
    (folder / "README.md").write_text("\n".join(lines) + "\n", "utf-8")
