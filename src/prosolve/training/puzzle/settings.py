"""The methods, each with its paper's settings."""

from dataclasses import dataclass, replace

from prosolve.errors import InputError


@dataclass(frozen=True, slots=True)
class Settings:
    method: str
    base: str
    batch_size: int
    learning_rate: float
    epochs: float
    max_steps: int | None = None
    """Stops the run early. The learning rate then falls over these steps."""
    seed: int = 0


_MPNET = "sentence-transformers/all-mpnet-base-v2"
METHODS = {
    settings.method: settings
    for settings in (
        Settings("binary", _MPNET, 4, 1e-3, 10),
        Settings("triplet", _MPNET, 16, 1e-3, 10),
        Settings("kfold-triplet", _MPNET, 16, 1e-3, 10),
        Settings("encoder", "FacebookAI/roberta-base", 64, 1e-5, 4),
        Settings("t5", "google/flan-t5-base", 24, 5e-4, 4),
        Settings("one-pass", "sentence-transformers/all-MiniLM-L12-v2", 16, 5e-5, 5),
    )
}
# The batch size and learning rate that the ALF paper found for each family, by words in its name.
_FAMILIES = {
    ("encoder", "albert"): (48, 1e-5),
    ("encoder", "deberta", "base"): (48, 25e-6),
    ("encoder", "deberta", "large"): (48, 11e-6),
    ("t5", "large"): (8, 4e-4),
}


def choose_settings(
    method: str,
    base: str | None,
    *,
    batch_size: int | None,
    learning_rate: float | None,
    epochs: float | None,
    max_steps: int | None,
    seed: int,
) -> Settings:
    if method not in METHODS:
        raise InputError(f"unknown method '{method}': choose from {', '.join(METHODS)}")
    asked = {"batch size": batch_size, "learning rate": learning_rate, "number of epochs": epochs}
    for name, value in asked.items():
        if value is not None and not 0 < value < 1e6:
            raise InputError(f"the {name} must be above 0 and below a million, not {value}")
    usual = replace(METHODS[method], base=base or METHODS[method].base)
    name = usual.base.lower().rstrip("/").rpartition("/")[2]
    size, rate = usual.batch_size, usual.learning_rate
    for (own_method, *words), found in _FAMILIES.items():
        if own_method == method and all(word in name for word in words):
            size, rate = found
    return replace(
        usual,
        batch_size=batch_size or size,
        learning_rate=learning_rate or rate,
        epochs=epochs or usual.epochs,
        max_steps=max_steps,
        seed=seed,
    )
