"""Scoring a reader on a labelled file."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from prosolve.errors import InputError
from prosolve.files import Location, json_lines, read_text
from prosolve.lp.api import formulate, load_reader, solve
from prosolve.lp.batch import failure, identify
from prosolve.lp.comparing import match_variables, normal_rows
from prosolve.lp.graph.builder import build_program
from prosolve.lp.nl4opt.records import Formulation, gold_formulation, is_record, parse_record
from prosolve.lp.nl4opt.score import declaration_accuracy
from prosolve.lp.program import Program
from prosolve.lp.program_json import program_from_json
from prosolve.lp.solver import ANSWERS, Status, solve_program
from prosolve.predictions import Prediction, has_predictions, load_predictions, save_predictions
from prosolve.training.lp.marks import holds_marks, marks_files, read_problems


@dataclass(frozen=True, slots=True)
class OptimumCase:
    id: Any
    text: str
    status: Status
    """UNSURE for a text that must get no answer."""
    objective: float | None = None
    slack: float = 0.0
    program: Program | None = None

    def predict(self, best_guess: bool, model: Location | None) -> Prediction:
        try:
            result = solve(self.text, best_guess=best_guess, model=model)
        except InputError as error:
            result = failure(str(error))
        return {"id": self.id, **result.to_json()}

    def is_right(self, prediction: Prediction) -> bool:
        if prediction["status"] != self.status or self.objective is None:
            return bool(prediction["status"] == self.status)
        return math.isclose(
            prediction["objective"], self.objective, rel_tol=1e-5, abs_tol=self.slack + 1e-6
        )


@dataclass(frozen=True, slots=True)
class DeclarationCase:
    id: Any
    record: dict[str, Any]
    gold: Formulation

    def predict(self, best_guess: bool, model: Location | None) -> Prediction:
        return {"id": self.id, **asdict(formulate(self.record, model=model))}


Case = OptimumCase | DeclarationCase


def evaluate(
    path: Location,
    *,
    best_guess: bool = False,
    model: Location | None = None,
    predictions: Location | None = None,
) -> dict[str, float]:
    """Scores NL4Opt records, lines with optima, or marked problems (a .txt file or a folder).

    If the file `predictions` exists, its lines are scored and no model is run. Otherwise the
    model's predictions are saved there.
    """
    cases = load_cases(Path(path))
    if predictions and has_predictions(predictions, model_named=model is not None):
        return score(cases, load_predictions(predictions, (case.id for case in cases)))
    load_reader(model)
    made = [case.predict(best_guess, model) for case in cases]
    if predictions:
        save_predictions(predictions, made)
    return score(cases, made)


def load_cases(path: Path) -> list[Case]:
    if holds_marks(path):
        cases = list(_marked_cases(path))
    else:
        cases = []
        for number, line in json_lines(read_text(path)):
            try:
                cases.append(_case(line, identify(line, number)))
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from None
    if len({type(case) for case in cases}) != 1:
        raise InputError(f"{path} {'mixes two kinds of line' if cases else 'has no problems'}")
    return cases


def score(cases: Sequence[Case], predictions: Sequence[Prediction]) -> dict[str, float]:
    pairs = list(zip(cases, predictions, strict=True))
    try:
        if declared := [(p, case.gold) for case, p in pairs if isinstance(case, DeclarationCase)]:
            rows = ((Formulation(p["objective"], p["constraints"]), gold) for p, gold in declared)
            return {"problems": len(pairs), "declaration_accuracy": declaration_accuracy(rows)}
        return _optimum_scores([(c, p) for c, p in pairs if isinstance(c, OptimumCase)])
    except (KeyError, TypeError) as error:
        raise InputError(f"a prediction is not in the form that prosolve writes: {error}") from None


def _optimum_scores(pairs: list[tuple[OptimumCase, Prediction]]) -> dict[str, float]:
    solvable = [(case, p) for case, p in pairs if case.status != Status.UNSURE]
    scores: dict[str, float] = {"problems": len(solvable)}
    if solvable:
        answers = [case.is_right(p) for case, p in solvable if p["status"] in ANSWERS]
        scores["optimum_accuracy"] = sum(answers) / len(solvable)
        scores["answered"] = len(answers) / len(solvable)
        scores["wrong_among_answered"] = answers.count(False) / max(1, len(answers))
    if details := [_compare(case.program, p) for case, p in solvable if case.program]:
        values, found, wanted, exact = map(sum, zip(*details, strict=True))
        scores["values_accuracy"] = values / len(details)
        scores["constraints_found"] = found / max(1, wanted)
        scores["constraints_all_right"] = exact / len(details)
    if refusals := [p["status"] in ANSWERS for case, p in pairs if case.status == Status.UNSURE]:
        scores |= {"texts_to_refuse": len(refusals), "wrongly_answered": sum(refusals)}
    return scores


def _compare(true: Program, prediction: Prediction) -> tuple[bool, int, int, bool]:
    """Whether the values are optimal, the true rows found and wanted, and whether all agree."""
    order = [variable.name for variable in true.variables]
    wanted = normal_rows(true, order)
    program = program_from_json(prediction["sources"]) if prediction.get("sources") else None
    if not program or not (names := match_variables(program, true)):
        return False, 0, len(wanted), False
    own_order = sorted(names, key=lambda name: order.index(names[name]))
    rows = normal_rows(program, own_order)
    best = solve_program(true)
    values_right = prediction["status"] == best.status
    if values_right and best.objective is not None:
        # Optima can tie, so any values do that are feasible and as good.
        point = [prediction["values"][name] for name in own_order]
        named = dict(zip(order, point, strict=True))
        goal = true.objective
        reached = goal.constant.value + sum(n.value * named[v] for v, n in goal.terms.items())
        values_right = (
            math.isclose(reached, best.objective, rel_tol=1e-5, abs_tol=1e-6)
            and all(
                sum(a * x for a, x in zip(row, point, strict=False)) <= row[-1] + 1e-5
                for row in wanted
            )
            and all(
                v.kind == "continuous" or float(named[v.name]).is_integer() for v in true.variables
            )
        )
    return values_right, len(rows & wanted), len(wanted), rows == wanted


def _case(line: Any, identifier: Any) -> Case:
    if isinstance(line, InputError):
        raise line
    if is_record(line):
        return DeclarationCase(identifier, line, gold_formulation(parse_record(line)))
    if not isinstance(line, dict) or not isinstance(line.get("text"), str):
        raise InputError('expected an NL4Opt record, or an object with a string under "text"')
    objective = line.get("objective")
    status = line.get("status", "unsure" if objective is None else "optimal")
    if status not in list(Status) or (
        status == "optimal" and not isinstance(objective, int | float)
    ):
        raise InputError('expected a known "status", and a number as "objective" if it is optimal')
    slack = 0.5 if line.get("rounded") else 0.0
    return OptimumCase(
        identifier, line["text"], Status(status), objective if status == "optimal" else None, slack
    )


def _marked_cases(path: Path) -> Iterable[Case]:
    for file in marks_files([path]):
        for example in read_problems(file):
            place = f"{file.name}:{example.line}"
            if example.graph is None:
                yield OptimumCase(place, example.text, Status.UNSURE)
            else:
                program = build_program(example.text, example.graph)
                best = solve_program(program)
                yield OptimumCase(place, example.text, best.status, best.objective, program=program)
