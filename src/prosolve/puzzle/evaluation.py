"""Scoring a model, or saved predictions, on a file of questions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from prosolve.errors import InputError
from prosolve.files import Location
from prosolve.predictions import Prediction, has_predictions, load_predictions, save_predictions
from prosolve.puzzle.api import Answerer, load_answerer
from prosolve.puzzle.baseline import OptionsOnly
from prosolve.puzzle.folds import assign_folds
from prosolve.puzzle.formats import BadRow, load_questions
from prosolve.puzzle.metrics import Picks, score
from prosolve.puzzle.overlap import overlapping
from prosolve.puzzle.question import Question
from prosolve.puzzle.traces import Traces
from prosolve.runtime.folder import locate

_BASELINE_FOLDS = 5


def answer_rows(rows: Iterable[Question | BadRow], answerer: Answerer) -> Iterator[Prediction]:
    """A line of `puzzle answer --json` for each row, so that a bad one spoils only itself."""
    for row in rows:
        try:
            if isinstance(row, BadRow):
                raise InputError(row.message)
            fields = asdict(answerer(row))
        except InputError as error:
            fields = dict.fromkeys(("answer", "index", "probabilities", "explanation"))
            fields["error"] = str(error) if isinstance(row, BadRow) else f"{row.id}: {error}"
        yield {"id": row.id, **fields}


def evaluate(
    path: Location,
    *,
    model: Location | None = None,
    llm: str | None = None,
    predictions: Location | None = None,
) -> dict[str, Any]:
    """Every measure that the file allows. A question that got no answer counts as wrong.

    If the file `predictions` exists, its lines are scored and no model is run. Otherwise the
    model's predictions are saved there.
    """
    from tqdm import tqdm

    questions = load_questions(path)
    if predictions and has_predictions(predictions, model_named=bool(model or llm)):
        picks = _saved_picks(predictions, questions)
    else:
        answerer = load_answerer(model, llm)
        if predictions:
            save_predictions(predictions, [])  # A bad path should show before the work is done.
        made = list(answer_rows(tqdm(questions, delay=2, unit=" questions"), answerer))
        if predictions:
            save_predictions(predictions, made)
        picks = [line["index"] for line in made]
    context = {"unanswered": picks.count(None)}
    if model is None:
        return score(questions, [picks], _cross_validated_baseline(questions)) | context
    traces = Traces.load(locate(model, "puzzle")[0])
    context["seen_in_training"] = len(overlapping(traces.seen, questions)[1])
    return score(questions, [picks], [traces.baseline.pick(q) for q in questions]) | context


def shared_errors(path: Location, first: Location, second: Location) -> dict[str, list[Any]]:
    """The ids of the questions and groups that two files of saved predictions get wrong."""
    questions = load_questions(path)
    one, other = (
        [
            not q.is_right(pick)
            for q, pick in zip(questions, _saved_picks(p, questions), strict=True)
        ]
        for p in (first, second)
    )
    rows = list(zip(questions, one, other, strict=True))
    groups = {q.group for q, _, in_other in rows if in_other}
    return {
        "both": [q.id for q, in_one, in_other in rows if in_one and in_other],
        "first_only": [q.id for q, in_one, in_other in rows if in_one and not in_other],
        "second_only": [q.id for q, in_one, in_other in rows if in_other and not in_one],
        "groups_in_both": sorted(groups & {q.group for q, in_one, _ in rows if in_one}),
    }


def _saved_picks(path: Location, questions: Sequence[Question]) -> list[int | None]:
    """The answer's text counts before its position, as the options may have been shuffled since."""
    picks = []
    for question, line in zip(
        questions, load_predictions(path, (q.id for q in questions)), strict=True
    ):
        pick, text = line.get("index", "missing"), line.get("answer")
        if text is not None:
            pick = question.choices.index(text) if text in question.choices else "unknown"
        if pick is not None and not (type(pick) is int and 0 <= pick < len(question.choices)):
            raise InputError(f"{path}: the prediction for {question.id} is none of its options")
        picks.append(pick)
    return picks


def _cross_validated_baseline(questions: Sequence[Question]) -> Picks | None:
    """With no training data to learn from, the baseline learns from the file's other groups."""
    if len({question.group for question in questions}) < _BASELINE_FOLDS:
        return None
    placed = list(zip(questions, assign_folds(questions, _BASELINE_FOLDS), strict=True))
    baselines = [
        OptionsOnly.fit([question for question, own in placed if own != fold])
        for fold in range(_BASELINE_FOLDS)
    ]
    return [baselines[fold].pick(question) for question, fold in placed]
