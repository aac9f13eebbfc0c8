"""Answers and scores as a person reads them."""

from typing import Any

from prosolve.predictions import Prediction


def format_answer(line: Prediction) -> str:
    chance = f" ({line['probabilities'][line['index']]:.0%})" if line["probabilities"] else ""
    reasons = f"\n  {line['explanation']}" if line["explanation"] else ""
    return f"{line['id']}: {line['answer']}{chance}{reasons}"


def format_scores(scores: dict[str, Any]) -> str:
    lines = [f"{'measure':<15}score  95% interval    options only"]
    for measure, (low, high) in scores["intervals"].items():
        baseline = scores["options_only"].get(measure)
        lines.append(
            f"{measure.replace('_', '-'):<15}{scores[measure]:.3f}  {low:.3f} to {high:.3f}  "
            + ("too few groups" if baseline is None else f"{baseline:.3f}")
        )
    lines += (
        f"{name.replace('_', ' ')}: {value:.6g}"
        for name, value in scores.items()
        if isinstance(value, int | float) and name not in scores["intervals"]
    )
    return "\n".join(lines)


def format_errors(errors: dict[str, list[Any]]) -> str:
    return "\n".join(
        f"{name.replace('_', ' ')} ({len(ids)}): {', '.join(map(str, ids))}".removesuffix(": ")
        for name, ids in errors.items()
    )
