"""Speed as ratios to floors, and peak memory: python benchmarks/speed.py DATA"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path

from problems import CORPUS, dev_with_optima

import prosolve
from prosolve.lp.api import load_reader
from prosolve.lp.evaluation import load_cases
from prosolve.lp.readers.pointer.tokens import tokenize

COMMAND = [Path(sys.executable).parent / "prosolve", "lp", "solve"]
# Run from a small parent, since a child's peak includes what it inherits.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def compare(title, work, floor, count=1, rounds=5):
    times = {work: [], floor: []}
    for _ in range(rounds + 1):
        for function, seconds in times.items():
            start = time.perf_counter()
            function()
            seconds.append(time.perf_counter() - start)
    taken, least = (1000 * statistics.median(s[1:]) / count for s in times.values())
    print(f"{title}: {taken:.1f} ms against {least:.1f} ms, ratio {taken / least:.2f}")


def against_encoder(title, texts):
    model = load_reader(None).model
    encoded = [tokenize(model.tokenizer, text) for text in texts]
    inputs = [(t.ids[at], t.shapes[at]) for t in encoded for at, _ in t.windows()]
    compare(
        f"{title}, against a bare encoder pass",
        lambda: [prosolve.solve(text) for text in texts],
        lambda: [model.tagger.run(ids=ids, shapes=shapes) for ids, shapes in inputs],
        len(texts),
    )


dev = [case.text for case in dev_with_optima(Path(sys.argv[1]))]
others = [case.text for case in load_cases(CORPUS / "validation")]
against_encoder("one warm dev problem", dev)
against_encoder("one of the 20 longest validation problems", sorted(others, key=len)[-20:])
against_encoder("1,500 words", [" ".join(" ".join(dev).split()[:1500])])
compare(
    "a whole process, against importing onnxruntime, tokenizers and highspy",
    lambda: subprocess.run([*COMMAND, "-"], input=dev[0].encode(), capture_output=True),
    lambda: subprocess.run([sys.executable, "-c", "import onnxruntime, tokenizers, highspy"]),
    rounds=10,
)
with subprocess.Popen([COMMAND[0], "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
    page = HTTPConnection(re.search(r"127[\d.:]+", server.stdout.readline().decode())[0])

    def request(text):
        body = json.dumps({"text": text})
        page.request("POST", "/api/solve", body, {"Content-Type": "application/json"})
        return page.getresponse().read()

    # There are more of these than the server remembers, so each is solved afresh.
    compare(
        "one warm web request, against the Python call",
        lambda: list(map(request, dev)),
        lambda: list(map(prosolve.solve, dev)),
        len(dev),
        rounds=3,
    )
    server.terminate()
with tempfile.TemporaryDirectory() as scratch:
    batch = Path(scratch) / "batch.jsonl"
    batch.write_text("".join(json.dumps({"text": t}) + "\n" for t in dev + others[-151:]))
    kibibytes = int(
        subprocess.check_output([sys.executable, "-c", PEAK, *COMMAND, batch, "--json"])
    )
print(f"peak memory for 250 problems: {kibibytes * 1024 / 1e6:.0f} MB")
