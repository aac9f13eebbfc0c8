"""The accuracy table: python benchmarks/accuracy.py DATA [--test] [--model DIR]"""

import argparse
from pathlib import Path

from problems import CORPUS, dev_with_optima

from prosolve.lp.evaluation import evaluate, load_cases, score

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path, help="the folder with nl4opt/ and lp-practice/")
parser.add_argument("--test", action="store_true", help="also score corpus/test: once per model")
parser.add_argument("--model")
arguments = parser.parse_args()

print(
    "NL4Opt dev, spans given:",
    evaluate(arguments.data / "nl4opt" / "dev.jsonl", model=arguments.model),
)
paths = [*sorted((arguments.data / "lp-practice").glob("*.jsonl")), CORPUS / "validation"]
paths += [CORPUS / "test"] if arguments.test else []
sets = {"NL4Opt dev": dev_with_optima(arguments.data)} | {p.name: load_cases(p) for p in paths}
for name, cases in sets.items():
    guesses = [case.predict(True, arguments.model) for case in cases]
    by_default = [guess | {"status": "unsure"} if guess["doubts"] else guess for guess in guesses]
    scores = score(cases, guesses)
    default_scores = score(cases, by_default)
    for measure in scores.keys() & {"answered", "wrong_among_answered", "wrongly_answered"}:
        scores[measure] = default_scores[measure]
    print(f"{name}:", {measure: round(value, 3) for measure, value in scores.items()})
