"""Typed algebra gives the right program, or a doubt that names the cause."""

import random
import time
from fractions import Fraction

import pytest

from prosolve.lp.algebra import KEYWORDS
from prosolve.lp.api import _read_algebra, _size
from prosolve.lp.number import Number
from prosolve.lp.program import Constraint, Kind, Objective, Program, Variable
from prosolve.lp.readers.typed.reader import read_algebra
from prosolve.lp.text.layout import plain_spacing
from prosolve.lp.text.numerals import find_numerals


def read(text):
    text = plain_spacing(text)
    return _read_algebra(text, find_numerals(text))


def summary(program):
    """The program without its names, as in "max 3 2 | 1 1 <= 4 | integer free"."""

    def coefficients(row):
        return " ".join(str(row.terms.get(v.name, 0)) for v in program.variables)

    goal = program.objective
    parts = [f"{goal.direction[:3]} {coefficients(goal)}"]
    parts[0] += f" + {goal.constant}" if goal.constant.value else ""
    parts += [f"{coefficients(row)} {row.operator} {row.limit}" for row in program.constraints]
    kinds = [("free-" if v.free else "") + v.kind[:3] for v in program.variables]
    return " | ".join(parts if set(kinds) == {"con"} else [*parts, " ".join(kinds)])


PLAIN = "max 3 2 | 1 1 <= 4 | 1 3 <= 6"
WHOLE = f"{PLAIN} | int int"
ROWS = "x + y <= 4, x + 3y <= 6"
BASE = f"max 3x + 2y s.t. {ROWS}"
INDEXED = "max 3x1 + 2x2 s.t. x1 + x2 <= 4, x1 + 3x2 <= 6"
STORY = (
    "A shop makes two products. A chair earns $30 and a table earns $20. A chair takes 5 hours "
    "and a table takes 7 hours, and the shop must use at most 40 hours. {}\n"
    "Let x = number of chairs and y = number of tables.\n"
    "Maximize P = 30x + 20y\nsubject to\n5x + 7y <= 40\nx, y >= 0"
)

SAME_PROBLEM = [
    BASE,
    "max 3x+2y st x+y<=4,x+3y<=6,x,y>=0",
    "Maximize Z = 3x1 + 2x2\nSubject to:\n  x1 + x2 <= 4\n  x1 + 3x2 <= 6\n  x1, x2 >= 0",
    "Maximise z = 3x₁ + 2x₂\r\ns.t.\r\nx₁ + x₂ ≤ 4\r\nx₁ + 3x₂ ⩽ 6\r\nx₁, x₂ ≥ 0\r\n",
    "MAXIMIZE Z = 3X + 2Y SUBJECT TO X + Y <= 4 AND X + 3Y <= 6 AND X, Y >= 0",
    "Max. Z = 3X1 + 2X2\nS.T. x_1 + x_2 =< 4; x_1 + 3*x_2 < = 6; all variables non-negative",
    "/* Mix 7 */\nmax: 3x + 2y;\n// 2 rows\nc1: x + y <= 4;\nc2: +x +3 y <= 6;",
    "\\ Plan 9\nMaximize\n obj: 3 x + 2 y\nSubject To\n c1: x + y <= 4\n c2: x + 3 y <= 6\n"
    "Bounds\n x >= 0\n 0 <= y <= +inf\nGenerals\nEnd",
    r"\begin{aligned} \max \quad & 3x_1 + 2x_2 \\ \text{s.t.} \quad & x_1 + x_2 \le 4 \\"
    r" & x_1 + 3x_2 \leq 6 \\ & x_1, x_2 \geq 0 \end{aligned}",
    r"$$\max_{x,y}\; 3x + 2y \quad \text{subject to } x + y \le 4,\ x + 3 \cdot y \le 6$$",
    r"Maximize $z = 3x_{1} + 2x_{2}$ subject to $x_{1} + x_{2} \le 4$ and $x_1 + 3x_2 \le 6$.",
    "### Decision variables\n- $x$: number of chairs\n- $y$: number of tables\n\n"
    "### Objective\n**Maximize** $Z = 3x + 2y$\n\n### Constraints\n"
    "1. **Labour:** $x + y \\le 4$\n2. **Wood:** $x + 3y \\le 6$\n"
    "3. **Non-negativity:** $x, y \\ge 0$",
    "Maximize 3x + 2y\nSubject to:\n- x + y <= 4\n- x + 3y <= 6\n- x, y >= 0",
    "max 3x + 2y\n• x + y ≤ 4\n• x + 3y ≤ 6",
    "max 3x + 2y\nx + y <= 4 (1)\nx + 3y <= 6 (2)",
    "max 3x + 2y\nx + y <= 4 ...(i)\nx + 3y <= 6 ...(ii)",
    "max 3x + 2y\n(1) x + y <= 4\n(2) x + 3y <= 6",
    "max 3x + 2y\nx + y <= 4 (labour)\nx + 3y <= 6   [wood supply]",
    "max 3x + 2y\nx + y <= 4  # labour\nx + 3y <= 6  # wood",
    "max 3x + 2y\nConstraint 1: x + y <= 4\nMachine 2: x + 3y <= 6",
    "max 3x + 2y\nMinimum rest: x + y <= 4\nMaximum wood: x + 3y <= 6",
    f"Given {ROWS}, x >= 0 and y >= 0, find the maximum value of P = 3x + 2y.",
    f"Find the maximum of 3x + 2y under the constraints {ROWS}.",
    f"Find x and y that maximize 3x + 2y such that {ROWS}.",
    f"Q3. Solve graphically [5 marks]\n{BASE}\n(a) Sketch the feasible region.\n"
    "(b) Find the optimal values of x and y.\n(c) Write the dual.",
    f"Let x = chairs, y = tables.\n{BASE}",
    f"Let x be the number of chairs and y the number of tables. {BASE}",
    f"{BASE}, where x is the number of chairs and y is the number of tables",
    "maximize 3x +\n2y subject\nto x + y\n<= 4 and x\n+ 3y <= 6",
    "max 3x + 2y s.t. x + y <= 4    x + 3y <= 6    x, y >= 0",
    "max 3x + 2y s.t. x + y <= 4 1x + 3y <= 6",
    f"z = 3x + 2y -> max\n{ROWS}",
    f"Objective function: P = 3x + 2y (maximize)\nConstraints: {ROWS}",
    f"The profit is P = 3x + 2y. Maximize P subject to {ROWS}.",
    f"Maximize the total profit:\n3x + 2y\n{ROWS}",
    f"max f(x, y) = 3x + 2y s.t. {ROWS}",
    f"Zmax = 3x + 2y; {ROWS}",
    f"hi, can you help? {BASE} using the simplex method. thanks",
    "max 3 chairs + 2 tables s.t. chairs + tables <= 4, chairs + 3 tables <= 6",
    "max 3a + 2b s.t. a + b <= 4, a + 3b <= 6, a, b >= 0. Draw a graph.",
    "max 3*x[1] + 2*x[2] s.t. 4 >= x[1] + x[2], x[1] + 3*x[2] <= 6",
    f"{INDEXED}, x_i >= 0 for i = 1, 2",
    f"{INDEXED}, xj >= 0 for all j",
    f"{INDEXED}, x >= 0",
    f"Let x1 = units of product 1\nx2 = number of type 2 units\n{INDEXED}",
]
WHOLE_PROBLEM = [
    f"{BASE}, x, y >= 0 and integer",
    f"{BASE}, x, y >= 0 integer",
    f"{BASE}; x and y are non-negative integers",
    f"{BASE}. All variables must be whole numbers.",
    f"{BASE}, x >= 0, y >= 0, both integer",
    f"{BASE}, all variables >= 0 and integer",
    f"Solve this integer program. {BASE}, x, y ∈ ℤ+",
    BASE + r", x, y \in \mathbb{Z}_{\ge 0}",
    "max: 3x + 2y;\nx + y <= 4;\nx + 3y <= 6;\nint x, y;",
    "Maximize\n 3 x + 2 y\nst\n x + y <= 4\n x + 3 y <= 6\nGeneral\n x\n y\nEnd",
]
OTHERS = [
    (f"{BASE}, x, y in {{0, 1}}", f"{PLAIN} | bin bin"),
    (f"{BASE}, x = 0 or 1, y integer", f"{PLAIN} | bin int"),
    (f"{BASE}, x >= 0, y unrestricted in sign", f"{PLAIN} | con free-con"),
    (f"{BASE}\nBounds\n -inf <= x <= 3\nBinary\n y\nEnd", f"{PLAIN} | 1 0 <= 3 | free-con bin"),
    (f"{BASE}, -5 <= x <= 3", f"{PLAIN} | 1 0 >= -5 | 1 0 <= 3 | free-con con"),
    (f"{BASE}, x, y >= 0, x integer", f"{PLAIN} | int con"),
    (f"{BASE}, x, y <= 2", f"{PLAIN} | 1 0 <= 2 | 0 1 <= 2"),
    (f"{BASE}, x >= y >= 0, x >= 0", f"{PLAIN} | 1 -1 >= 0"),
    ("min ½x + 1/4 y − 5 s.t. x/2 + .5y ≥ 1,200", "min 0.5 0.25 + -5 | 0.5 0.5 >= 1200"),
    (r"\min \frac{1}{2}x + y; x \ge 25\% (x + y)", "min 0.5 1 | 0.75 -0.25 >= 0"),
    ("max Z = 3x + 2y + z s.t. x + y + z < 4", "max 3 2 1 | 1 1 1 < 4"),
    ("min z s.t. z = x - y, x + y <= 4", "min 1 -1 | 1 1 <= 4"),
    ("max x s.t. x <= 3", "max 1 | 1 <= 3"),
    ("max 3x + 2y\n - z\ns.t. x + y + z <= 4", "max 3 2 -1 | 1 1 1 <= 4"),
    ("max 3x + 2y\n-x + y <= 4", "max 3 2 | -1 1 <= 4"),
    ("min x1 + x2 + x3; x1 + x2 >= 2; x1, ..., x3 integer", "min 1 1 1 | 1 1 0 >= 2 | int int int"),
    (STORY.format(""), "max 30 20 | 5 7 <= 40"),
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [*((t, PLAIN) for t in SAME_PROBLEM), *((t, WHOLE) for t in WHOLE_PROBLEM), *OTHERS],
)
def test_the_right_program_without_doubts(text, expected):
    reading = read(text)
    assert [doubt.message for doubt in reading.doubts] == []
    assert summary(reading.program) == expected
    assert read(str(reading.program)).program == reading.program


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (f"max {goal} s.t. {ROWS}", "not linear")
            for goal in ("3x² + y", "x^2 + y", "x*y", "xy + x", "x/y", "|x - y|", "log x + y")
        ),
        (f"{BASE}, x(y + 1) <= 3", "not linear"),
        (f"{BASE}, x != y", "not equal"),
        (f"{BASE}, x = y plus y", "may state a constraint"),
        (f"{BASE}, x ~= y", "not equal"),
        (f"{BASE}\n(b) Repeat with 2x + y <= 5", "not a constraint"),
        (f"{BASE}\n- y", "may state a constraint"),
        (f"{BASE}. Solve for whole x.", "whole numbers"),
        (f"max min x + y s.t. {ROWS}", "maximum and a minimum"),
        (f"max x - d s.t. {ROWS}, d = x - y", "d may be meant to go below zero"),
        ("min x11 + x12 s.t. x_{1,1} + x_{1,2} >= 5", "one variable or two"),
        (f"{BASE}, x/0 <= 1", "divides by zero"),
        (f"max ax + by s.t. {ROWS}", "product"),
        (f"max twice x + y s.t. {ROWS}", "could not be read"),
        (f"max 3x 2y s.t. {ROWS}", "could not be read"),
        ("max 3x(1) + 2x(2) s.t. x(1) + x(2) <= 4", "could not be read"),
        ("max 3x + 2y s.t. x + y 4, x + 3y 6, 2x + y 5, x, y 0", "no comparison sign"),
        (f"{BASE}, 2x + y ? 5", "no comparison sign"),
        (f"{BASE}, x - y", "may state a constraint"),
        ("max 3x + 2y s.t. x + y <= 4 x + 3y <= 6", "run together"),
        ("max 3x + 2y s.t. x + y <= 4 x, y integer", "run together"),
        (f"{BASE}\nmin x + y s.t. x >= 1", "more than one objective"),
        (f"{BASE}\nmax 3x + 2y s.t. x <= 1", "more than one objective"),
        (f"Find the maximum and minimum of z = 3x + 2y s.t. {ROWS}", "maximum and a minimum"),
        ("max 3x + 2y\n(a) subject to x + y <= 4\n(b) subject to x + 3y <= 6", "second set"),
        (ROWS, "no objective"),
        (f"{BASE}\nAnswer: x = 4, y = 0", "not a constraint"),
        (f"{BASE}\nMy friend says\nx = 4\ny = 0", "not a constraint"),
        (f"{BASE}. I got x = 4", "may change its meaning"),
        (f"{BASE}\n(b) What if x <= 2?", "may change its meaning"),
        (f"{BASE}, x <= 1 or y <= 1", "may change its meaning"),
        (f"{BASE}. x must be even.", "may state a constraint"),
        (f"{BASE}. Only one constraint has to hold.", "may state a constraint"),
        (f"{BASE}, x is not an integer", "whole numbers"),
        (f"Solve the integer program {BASE}", "whole numbers"),
        (f"{BASE}, x >= 0, y >= 0 and integer", "which variables"),
        (f"{BASE}. Find x and y integer.", "which variables"),
        (f"{INDEXED}, x_i integer for i = 2, 3", "does not cover"),
        (f"{INDEXED}, x_i <= 3 for all i", "write each row out"),
        (f"{BASE}, x >= 0", "y may be meant to go below zero"),
        (f"{BASE}, y <= 0", "y may be meant to go below zero"),
        (f"{BASE}, x, y, w >= 0", "no row uses"),
        (f"{BASE}, 0 <= x, y <= 2", "range for several"),
        ("max 3x + 2y s.t. x + y <= 4 hours, x + 3y <= 6 hours", "may be a unit"),
        ("max 3x + 2y\n- x + y <= 4\n- x + 3y <= 6", "bullet or a minus"),
        ("max 3x + 2y s.t. x + y <= 4 (7)", "equation number"),
        ("max 3x + 2y s.t. 0,5x + y <= 4", "one number or two"),
        ("max 3A + 2a s.t. A + a <= 4", "one variable or two"),
        ("max 3x + 2e1 s.t. x + e1 <= 4, e1 <= 2", "power of ten"),
        (f"max P = 3x + 2y s.t. {ROWS}, P <= 9", "names the objective"),
        (f"{BASE}, x : y = 2", "ratio"),
        ("max: 3x + 2y;\nx + y < 4;\nint x, y;", "LP files"),
        (STORY.format("At least 5 chairs are wanted."), '"5" is not used'),
        (STORY.format("There must be more chairs than tables."), "comparison"),
    ],
)
def test_a_doubt_names_the_cause(text, cause):
    reading = read(text)
    assert any(cause in doubt.message for doubt in reading.doubts), reading.doubts
    assert len(reading.doubts) <= _size(reading)


@pytest.mark.parametrize(
    "ending",
    [
        "How can it maximize profit?",
        "Let x = chairs and y = tables. Maximize profit subject to these limits.",
        "Maximize P = 30x + 20y.",
        "\n| Paint | 2 | 1 | 90 |\nAlso chairs ≥ 3.\nFind the best profit.",
        "Demand is >= 3 chairs. What is the maximum profit?",
    ],
)
def test_word_problems_are_left_to_the_neural_reader(ending):
    reading = read(STORY.partition("{}")[0] + ending)
    assert reading is None or len(reading.doubts) > _size(reading)


NAMES = (
    "A a x y xy x_1 x1 X1 café e e1 E2 max_load log whole two of problem_3 urs inf end all bounds "
    "in to or Z minimum general part_2 half π"
).split()


def random_program(rng):
    def number():
        top = rng.choice([0, 1, -1, rng.randint(-50, 50), rng.randint(0, 10**7)])
        return Number(Fraction(top, rng.choice([1, 1, 1, 3, 4, 1000])))

    def terms():
        return {name: number() for name in rng.sample(names, rng.randint(0, len(names)))}

    names = rng.sample(NAMES, rng.choice([1, 2, 3, 8]))
    return Program(
        tuple(Variable(name, rng.choice(list(Kind)), rng.random() < 0.2) for name in names),
        Objective(rng.choice(["maximize", "minimize"]), terms(), number()),
        tuple(
            Constraint(label, terms(), rng.choice(["<=", ">=", "=", "<", ">"]), number())
            for label in rng.sample(["c1", "c2", "c3", *NAMES], rng.randint(0, 4))
        ),
    )


@pytest.mark.parametrize("seed", range(4))
def test_printed_programs_read_back(seed):
    assert not KEYWORDS & set(NAMES)
    rng = random.Random(seed)
    for _ in range(75):
        program = random_program(rng)
        reading = read(str(program))
        assert reading.program == program, str(program)
        # The audit rightly remarks on parts that do nothing, whoever wrote them.
        idle = ("nothing is said", "limits no variable", "no objective")
        assert [d for d in reading.doubts if not any(words in d.message for words in idle)] == []


def test_two_hundred_variables():
    total = " + ".join(f"{n + 1}x{n}" for n in range(200))
    reading = read(f"max {total} s.t. {total} <= 900; all variables integer")
    assert not reading.doubts
    assert [n.value for n in reading.program.objective.terms.values()] == list(range(1, 201))
    assert read(str(reading.program)).program == reading.program


@pytest.mark.parametrize(
    "unit", ["2x + ", " ", "\n", "word ", "(", "9*", "x, ", "max ", "x <= 1, ", "/*", "- x\n", "a"]
)
def test_long_input_is_quick(unit):
    text = f"max 3x + 2y s.t. y + {unit * (19_900 // len(unit))} x <= 4"
    start = time.process_time()
    read_algebra(text)
    assert time.process_time() - start < 1
