#!/usr/bin/env python3
"""Times every subcommand as a whole process on generated tables, with its peak memory, and the peers in the same run.

usage: commands.py [BUILD/bin]
Needs a build with -DRULEGEN_BENCHMARKS=ON, GNU time, 2 GB of temporary space, scikit-learn, pandas, onnx, onnxruntime.
All but the two-rank run and the demo is pinned to one CPU.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
from dataclasses import dataclass
from pathlib import Path

import network_answers
import numpy as np
import pandas as pd
import training_speed

SOURCE = Path(__file__).resolve().parents[2]
ALL_CPUS = os.sched_getaffinity(0)


@dataclass(frozen=True)
class Shape:
    name: str
    rows: int
    columns: int
    classes: int = 2
    categories: int = 0


SHAPES = (
    Shape("500 x 50", 500, 50),
    Shape("100,000 x 50", 100_000, 50),
    Shape("1,000,000 x 50", 1_000_000, 50),
    Shape("2,000 x 1,000", 2_000, 1_000),
    Shape("100 classes, 50,000 x 20", 50_000, 20, classes=100),
    Shape("5,000 categories, 100,000 x 10", 100_000, 10, categories=5_000),
)
TRAINING_SHAPE = Shape("training", 20_000, 16, classes=26)


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    cpu_seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def generate(shape: Shape, path: Path) -> None:
    """Normal columns; the class comes from a small random network on the first eight, with noise."""
    random = np.random.default_rng(shape.columns + shape.classes)
    hidden, output = random.normal(size=(8, 12)), random.normal(size=(12, shape.classes))
    effects = random.normal(size=(shape.categories, shape.classes))
    with path.open("w") as file:
        names = [f"x{i}" for i in range(shape.columns)] + ["code"] * bool(shape.categories) + ["class"]
        file.write(",".join(names) + "\n")
        for start in range(0, shape.rows, 10_000):
            cells = random.normal(size=(min(10_000, shape.rows - start), shape.columns))
            scores = np.tanh(cells[:, :8] @ hidden / 2) @ output + random.normal(size=(len(cells), shape.classes)) / 3
            pattern = "%.4f," * shape.columns
            if shape.categories:
                codes = random.integers(shape.categories, size=len(cells))
                scores, cells, pattern = scores + effects[codes], np.column_stack([cells, codes]), pattern + "k%d,"
            np.savetxt(file, np.column_stack([cells, scores.argmax(axis=1)]), fmt=pattern + "c%d")


def measure(command: list[str | Path], code: int = 0) -> Cost:
    """The best of three runs. GNU time, since a child of this process would inherit its peak."""
    costs: list[Cost] = []
    timed: list[str | Path] = ["time", "-f", "%U %S %M", *command]
    for _ in range(3):
        if "--out" in command:  # Or a repeat would resume.
            shutil.rmtree(command[command.index("--out") + 1], ignore_errors=True)
        start = time.perf_counter()
        done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        if done.returncode != code:
            sys.exit(f"{command} exited with {done.returncode}: {done.stderr.decode()[-500:]}")
        user, system, kilobytes = map(float, done.stderr.split()[-3:])
        costs.append(Cost(time.perf_counter() - start, kilobytes / 1024, user + system))
    return min(costs, key=lambda cost: cost.seconds)


def time_commands(rulegen: Path, table: Path, out: Path) -> dict[str, Cost]:
    network, rules = out / "net/network.onnx", out / "run/rules.json"
    commands: dict[str, list[str | Path]] = {
        "inspect": ["inspect", table],
        "train": ["train", "--data", table, "--out", out / "net"],
        "run": ["run", "--data", table, "--out", out / "run"],
        "predict, rules": ["predict", rules, table],
        "predict --explain": ["predict", rules, table, "--explain"],
        "predict, network": ["predict", network, table],
        "evaluate": ["evaluate", rules, table, "--network", network],
        "export": ["export", rules, "--to", "sql"],
    }
    return {name: measure([rulegen, *arguments]) for name, arguments in commands.items()}


def compare_reading(rulegen: Path, table: Path, costs: dict[str, Cost]) -> list[object]:
    """Both readers inside a running program, best of five; then rulegen's whole process against the same peer time."""
    own = float(subprocess.check_output([rulegen.with_name("bench_reader_speed"), table]))
    peer = min(timeit.repeat(lambda: pd.read_csv(table), number=1, repeat=5))
    speeds = [f"{table.stat().st_size / seconds / 1e6:.0f}" for seconds in (own, peer)]
    inspect, predict = costs["inspect"].seconds, costs["predict, rules"].seconds
    return [*speeds, *(f"{ratio:.2f}" for ratio in (peer / own, peer / inspect, predict / inspect))]


def compare_explaining(rulegen: Path, table: Path, out: Path, costs: dict[str, Cost]) -> list[object]:
    """CPU time over that of `inspect`: for the recommended rules, and for the front's largest within 64 premises."""
    front = out / "run/front.json"
    size = max(member["premises"] for member in json.loads(front.read_text())["members"] if member["premises"] <= 64)
    largest = measure([rulegen, "predict", front, table, "--premises", str(size), "--explain"])
    ratios = (
        cost.cpu_seconds / max(costs["inspect"].cpu_seconds, 0.01) for cost in (costs["predict --explain"], largest)
    )
    return [*(f"{ratio:.1f}" for ratio in ratios), size]


def peaks_on_two_ranks(rulegen: Path, table: Path, out: Path) -> list[float]:
    each = f'exec time -f %M -o "{out}/peak$OMPI_COMM_WORLD_RANK" "$@"'
    run: list[str | Path] = [rulegen, "run", "--data", table, "--out", out / "ranks"]
    subprocess.run(["mpirun", "-np", "2", "sh", "-c", each, "sh", *run], check=True, capture_output=True)
    return [int((out / f"peak{rank}").read_text()) / 1024 for rank in (0, 1)]


def time_refusals(rulegen: Path, folder: Path) -> dict[str, Cost]:
    files = {
        "100,000 columns": (b"x," * 100_000 + b"y\n") * 3,
        "a cell of 100 MB": b"x,y\n1,a\n" + b"7" * 100_000_000 + b",b\n",
        "11,000,000 rows": b"x,y\n" + b"1,a\n2,b\n" * 5_500_000,
        "a gzip file of 8 GB": gzip.compress(b"x,y\n") + gzip.compress(b"1,a\n2,b\n" * 1_000_000) * 1000,
    }
    capped = ["prlimit", f"--as={4 << 30}", rulegen, "run", "--out", folder / "refused", "--data", folder / "large.csv"]
    costs = {}
    for name, content in files.items():
        (folder / "large.csv").write_bytes(content)
        costs[name] = measure([str(part) for part in capped], code=2)
    return costs


def time_other_commands(rulegen: Path, folder: Path) -> dict[str, Cost]:
    lines = [f"{row:010b} 1" for row in range(1024) if 4 <= row.bit_count() <= 8]
    (folder / "f.pla").write_text("\n".join([".i 10", ".o 1", *lines, ".e\n"]))
    study: list[str | Path] = [rulegen, "compare", SOURCE / "configs/studies/small.yaml", "--out", folder / "study"]
    return {
        "config": measure([rulegen, "config"]),
        "simplify, a symmetric function of 10 inputs": measure([rulegen, "simplify", folder / "f.pla"]),
        "compare, configs/studies/small.yaml": measure(study),
    }


def print_table(header: list[str], rows: list[list[object]]) -> None:
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def main(programs: str = "build/bin") -> None:
    rulegen = Path(programs, "rulegen").resolve()
    os.sched_setaffinity(0, {min(ALL_CPUS)})
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tables = [folder / f"{index}.csv" for index in range(len(SHAPES))]
        costs, reading, explaining = [], [], []
        for shape, table in zip(SHAPES, tables, strict=True):
            generate(shape, table)
            costs.append(time_commands(rulegen, table, table.with_suffix("")))
            reading.append([shape.name, *compare_reading(rulegen, table, costs[-1])])
            explaining.append([shape.name, *compare_explaining(rulegen, table, table.with_suffix(""), costs[-1])])
        print_table(
            ["Table", *costs[0]], [[shape.name, *row.values()] for shape, row in zip(SHAPES, costs, strict=True)]
        )
        print_table(
            ["Table", "rulegen, MB/s", "read_csv, MB/s", "Ratio", "Ratio of inspect", "predict over inspect"], reading
        )
        print_table(["Table", "predict --explain over inspect", "With the largest rules", "Their premises"], explaining)
        growth = [f"{costs[2][command].seconds / cost.seconds:.1f}" for command, cost in costs[1].items()]
        print_table(["", *costs[0]], [["1,000,000 over 100,000 rows", *growth]])

        generate(TRAINING_SHAPE, folder / "training.csv")
        training_speed.main(str(folder / "training.csv"), str(rulegen))
        print()
        network_answers.main(str(rulegen.with_name("bench_network_answers")))
        print()

        others = time_other_commands(rulegen, folder)
        others |= {f"refusing {what}": cost for what, cost in time_refusals(rulegen, folder).items()}
        os.sched_setaffinity(0, ALL_CPUS)
        demo: list[str | Path] = [
            "--data",
            SOURCE / "configs/data/wisconsin.csv",
            "--out",
            folder / "demo",
        ]
        others[f"the Wisconsin demo, on {len(ALL_CPUS)} CPUs"] = measure([rulegen, "run", *demo])
        print_table(["Command", "Cost"], [list(row) for row in others.items()])
        root, other = peaks_on_two_ranks(rulegen, tables[2], folder)
        print(f"run on {SHAPES[2].name} with 2 ranks: {root:.0f} MB on rank 0, {other:.0f} MB on rank 1")


if __name__ == "__main__":
    main(*sys.argv[1:])
