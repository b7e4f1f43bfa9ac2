"""Times the Python package on 1,000,000 rows of 50 columns: `fit` against the program, `predict` against a tree.

PYTHONPATH=build/python /usr/bin/python3 tests/bench/python_speed.py [--rows N] [--cpu-time]
"""

import argparse
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from rulegen import RuleClassifier

PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/rulegen"


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--program", default=PROGRAM)
    parser.add_argument("--cpu-time", action="store_true", help="count the time of all threads, for a busy machine")
    options = parser.parse_args()
    clock = cpu_time if options.cpu_time else time.perf_counter

    def seconds(work: Callable[[], object], repeats: int = 1) -> float:
        times = []
        for _ in range(repeats):
            start = clock()
            work()
            times.append(clock() - start)
        return min(times)

    random = np.random.default_rng(1)
    cells = random.normal(size=(options.rows, 50)).round(3)
    signal = cells[:, :10] @ np.linspace(1, 0.1, 10) + cells[:, 10] * cells[:, 11]
    labels = pd.Series((signal + random.normal(0, 0.3, options.rows) > 0).astype(int), name="label")
    frame = pd.DataFrame(cells, columns=[f"x{i}" for i in range(50)]).copy()

    rules = RuleClassifier(progress=False)
    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/table.csv", "w") as table:
            print(*frame.columns, "label", sep=",", file=table)
            for row, label in zip(cells, labels, strict=True):
                table.write(("%.3f," * 50 + "%d\n") % (*row.tolist(), label))
        command = [options.program, "run", "--data", f"{folder}/table.csv", "--out", f"{folder}/out"]
        program = seconds(lambda: subprocess.run(command, check=True, capture_output=True))
        ours = seconds(lambda: rules.fit(frame, labels))
        same = rules.export("json") == Path(folder, "out/rules.json").read_text()
    print(f"fit: {ours:.2f} s, the program {program:.2f} s, ratio {ours / program:.2f}; the same rules: {same}")

    leaves = len(rules.rules_) - 1
    for name, rows in (("DataFrame", frame), ("float64 array", cells), ("float32 array", cells.astype(np.float32))):
        tree = DecisionTreeClassifier(max_leaf_nodes=leaves).fit(rows[:10_000], labels[:10_000])
        ours, theirs = (seconds(partial(model.predict, rows), 5) for model in (rules, tree))
        print(f"predict, {name}: {ours:.3f} s, a tree of {leaves} leaves {theirs:.3f} s, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
