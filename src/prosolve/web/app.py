"""The routes. Each is a thin call to the Python API."""

import threading
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from prosolve import puzzle
from prosolve.errors import InputError, ProsolveError
from prosolve.files import Location
from prosolve.lp.api import load_reader, solve
from prosolve.lp.exporting import exported
from prosolve.lp.phrasing import format_value
from prosolve.lp.plotting import picture
from prosolve.lp.report import headline, notes
from prosolve.lp.result import Result
from prosolve.puzzle.api import load_answerer
from prosolve.web.bodies import Changes, OwnModel, Problem, Puzzle
from prosolve.web.guard import Guard

_REMEMBERED = 32  # The page asks several things about one problem.


def create_app(model: Location | None = None, puzzle_model: Location | None = None) -> FastAPI:
    # Loaded now, so that a bad folder shows at the start and the first request is quick.
    load_reader(model)
    if puzzle_model:
        load_answerer(puzzle_model, None)
    # The built-in documentation pages would load their scripts from outside.
    app = FastAPI(title="prosolve", docs_url=None, redoc_url=None)
    app.add_middleware(Guard)
    app.add_exception_handler(ProsolveError, _bad_input)
    app.add_exception_handler(RequestValidationError, _bad_input)
    drawing = threading.Lock()  # Matplotlib is not safe across threads.

    @lru_cache(_REMEMBERED)
    def remembered(text: str, best_guess: bool, integer: bool | None) -> Result:
        return solve(text, best_guess=best_guess, integer=integer, model=model)

    def solved(problem: Problem) -> Result:
        return remembered(problem.text, problem.best_guess, problem.integer)

    @app.post("/api/solve")
    def solve_problem(problem: Problem) -> JSONResponse:
        """The fields of `lp solve --json`, and the answer in words."""
        result = solved(problem)
        values = {name: format_value(value) for name, value in result.values.items()}
        words = {"headline": headline(result), "values": values, "notes": list(notes(result))}
        return JSONResponse(result.to_json() | {"in_words": words})

    @app.post("/api/explain")
    def explain(problem: Problem) -> JSONResponse:
        return _with_report(solved(problem).explain())

    @app.post("/api/steps")
    def steps(problem: Problem) -> JSONResponse:
        return _with_report(solved(problem).steps())

    @app.post("/api/what-if")
    def what_if(problem: Changes) -> JSONResponse:
        return _with_report(solved(problem).what_if(*problem.changes))

    @app.post("/api/check")
    def check(problem: OwnModel) -> JSONResponse:
        return _with_report(solved(problem).check(problem.algebra))

    @app.post("/api/plot/{extension}")
    def plot(extension: Literal["svg", "png"], problem: Problem) -> Response:
        result = solved(problem)
        with drawing:
            image = picture(result, extension)
        return Response(image, media_type="image/png" if extension == "png" else "image/svg+xml")

    @app.post("/api/export/{extension}")
    def export(extension: str, problem: Problem) -> Response:
        """The extension is lp, mps, tex, py or xlsx."""
        return Response(exported(solved(problem), extension), media_type="application/octet-stream")

    @app.post("/api/puzzle")
    def answer_puzzle(asked: Puzzle) -> JSONResponse:
        if puzzle_model is None:
            raise InputError("puzzles need a model: start the server with --puzzle-model DIR")
        return JSONResponse(
            asdict(puzzle.answer(asked.question, asked.choices, model=puzzle_model))
        )

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app


def _with_report(part: Any) -> JSONResponse:
    return JSONResponse(part.to_json() | {"report": str(part)})


def _bad_input(request: Request, error: Exception) -> JSONResponse:
    message = str(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        message = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    return JSONResponse({"error": message.encode(errors="replace").decode()}, 422)
