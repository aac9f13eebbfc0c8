"""Each format, read by its real consumer."""

import re
import subprocess
import sys
from dataclasses import replace

import highspy
import openpyxl
import pytest
from programs import POTTERY, random_program

import prosolve
from prosolve.lp.number import Span
from prosolve.lp.program import Kind

NAMES = ["crème brûlée", "creme_brulee", "2nd", "=1+1", "free", "inf", "e1", "End", "菜", "x'\"\\"]
NAMES += ["objective", "constant", "lambda", "$\\input{x}%&#", "a\nb", "'];print('RAN')#"]
PHRASE = "=HYPERLINK(\"x\") \n print('RAN') \\"


def oddly_named():
    """A program whose names and phrases would all break something if they were taken as code."""
    rows = (f"x{n} <= {n + 1}.5" for n in range(len(NAMES)))
    total = " + ".join(f"x{n}" for n in range(len(NAMES)))
    program = prosolve.solve(f"max {total} + 7 s.t. {'; '.join(rows)}; x0, x3 integer").program

    def renamed(row, **more):
        return replace(row, terms={NAMES[int(v[1:])]: n for v, n in row.terms.items()}, **more)

    program = prosolve.Program(
        tuple(replace(v, name=NAMES[int(v.name[1:])]) for v in program.variables),
        renamed(program.objective),
        tuple(
            renamed(row, label=label, span=Span(0, len(PHRASE)))
            for row, label in zip(program.constraints, NAMES, strict=True)
        ),
    )
    return replace(prosolve.solve(program), text=PHRASE)


RANDOM = [prosolve.solve(random_program(seed, kinds=tuple(Kind))) for seed in range(60)]
RESULTS = [oddly_named(), prosolve.solve(POTTERY), *(r for r in RANDOM if r.status == "optimal")]
RESULTS.append(
    prosolve.solve(
        replace(
            RESULTS[1].program,
            constraints=(),
            objective=replace(RESULTS[1].program.objective, direction="minimize"),
        )
    )
)


def optimum_in(result, extension):
    is_negated = extension == "mps" and result.program.objective.direction == "maximize"
    return pytest.approx(-result.objective if is_negated else result.objective, abs=1e-5)


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("extension", ["lp", "mps"])
def test_highs_reads_the_file(extension, tmp_path):
    for result in RESULTS:
        result.export(path := tmp_path / f"model.{extension}")
        highs = highspy.Highs()
        highs.silent()
        assert highs.readModel(str(path)) == highspy.HighsStatus.kOk
        highs.run()
        assert highs.getObjectiveValue() == optimum_in(result, extension)


@pytest.mark.external
@pytest.mark.parametrize(("extension", "flag"), [("lp", "--lp"), ("mps", "--freemps")])
def test_glpk_reads_the_file(extension, flag, tmp_path):
    for result in RESULTS:
        result.export(path := tmp_path / f"model.{extension}")
        output_of("glpsol", flag, path, "--output", tmp_path / "out")
        found = re.search(r"OPTIMAL\nObjective: +\w+ = (\S+)", (tmp_path / "out").read_text())
        assert float(found[1]) == optimum_in(result, extension)


def test_python_runs_the_script(tmp_path):
    for result in RESULTS[:5]:
        result.export(tmp_path / "model.py")
        printed = output_of(sys.executable, "-X", "utf8", "-W", "error", tmp_path / "model.py")
        assert float(re.search(r"Objective: (\S+)", printed)[1]) == optimum_in(result, "py")
        assert "RAN" not in printed.splitlines()
        assert all(f"{name} = " in printed for name in result.values)


def test_text_in_a_workbook_stays_text(tmp_path):
    RESULTS[0].export(tmp_path / "model.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "model.xlsx").active
    assert [cell.value for cell in sheet[2]][1 : len(NAMES) + 1] == NAMES
    formulas = [cell.value for row in sheet for cell in row if cell.data_type == "f"]
    assert len(formulas) == 1 + 2 * len(NAMES)
    assert all(formula.startswith(("=SUMPRODUCT($", "=ROUND($")) for formula in formulas)
    assert sheet.defined_names["solver_num"].value == str(len(NAMES) + 2)


@pytest.mark.external
def test_libreoffice_recalculates_the_workbook(tmp_path):
    paths = [tmp_path / f"{number}.xlsx" for number in range(8)]
    for result, path in zip(RESULTS, paths, strict=False):
        result.export(path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    output_of(
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "xlsx",
        "--outdir",
        tmp_path / "out",
        *paths,
    )
    for result, path in zip(RESULTS, paths, strict=False):
        sheet = openpyxl.load_workbook(tmp_path / "out" / path.name, data_only=True).active
        width = len(result.values)
        assert sheet.cell(6, width + 2).value == optimum_in(result, "xlsx")
        slacks = [row[width + 4] for row in sheet.iter_rows(min_row=9, values_only=True)]
        assert slacks == pytest.approx([use.slack for use in result.explain().uses], abs=1e-6)


@pytest.mark.external
def test_latex_sets_the_document(tmp_path):
    for result in RESULTS[:4]:
        result.export(tmp_path / "model.tex")
        options = "-halt-on-error", "-no-shell-escape", "-output-directory", tmp_path
        assert "Output written" in output_of("pdflatex", *options, tmp_path / "model.tex")


def test_latex_keeps_fractions_exact(tmp_path):
    prosolve.solve("max x + y_1 s.t. 1/3 x + 0.5 y_1 <= 4").export(tmp_path / "model.tex")
    expected = r"\tfrac{1}{3}\,\textit{x} + 0.5\,\textit{y\_1} \le 4"
    assert expected in (tmp_path / "model.tex").read_text()


def test_the_command_never_writes_over_its_input(run, tmp_path):
    (problem := tmp_path / "model.lp").write_text(POTTERY)
    assert "would be lost" in run("lp", "solve", problem, "--export", problem).err
    assert problem.read_text() == POTTERY
    done = run(
        "lp", "solve", problem, "--export", tmp_path / "a.doc", "--export", tmp_path / "a.mps"
    )
    assert (done.status, sorted(p.name for p in tmp_path.iterdir())) == (1, ["a.mps", "model.lp"])
    assert "not as '.doc'" in done.err
