#!/usr/bin/env python3
"""Times the search on one rank and on two, and projects larger jobs. Prints the tables of docs/cluster.md.

    tests/bench/scaling.py build/bin/rulegen --data TABLE.csv [more options of `rulegen run`]
"""

import argparse
import json
import math
import os
import re
import statistics
import subprocess
import tempfile
import time
import zlib
from pathlib import Path

Figures = dict[str, float]

# The projection assumes gigabit Ethernet, which is slower than any cluster's own network.
LATENCY_SECONDS = 50e-6
BYTES_PER_SECOND = 100e6
PROJECTED_RANKS = (64, 256, 1024)
PROJECTED_CORE_HOURS = (0.1, 10)


def seconds_to_write_parts(checkpoint: Path) -> float:
    """A run writes its network and answers in the background. This is their cost if none of it were hidden."""
    parts = [path.read_bytes() for path in checkpoint.iterdir() if not path.name.startswith("islands-")]
    start = time.perf_counter()
    for index, part in enumerate(parts):
        with (checkpoint / f"rewritten-{index}").open("wb") as file:
            zlib.crc32(part)
            file.write(part)
            file.flush()
            os.fsync(file.fileno())
    return time.perf_counter() - start


def measure(command: list[str], ranks: int) -> Figures:
    # Not in /tmp, which may be memory and make checkpoints look free.
    with tempfile.TemporaryDirectory(prefix="scaling-", dir=".") as folder:
        out = Path(folder)
        launcher = ["mpirun", "-np", str(ranks)]
        line = [*launcher, *command, "--out", folder, "--set", "run.threads=1"]
        done = subprocess.run(line, capture_output=True, encoding="utf-8", check=False)
        if done.returncode != 0:
            raise SystemExit(done.stderr)
        metrics = json.loads((out / "metrics.json").read_text(encoding="utf-8"))
        figures = {key: float(value) for key, value in metrics.items() if isinstance(value, (int, float))}
        figures["search"] = metrics["seconds"]["search"]
        # metrics.json cannot hold the time that it took to write.
        files = float(re.findall(r"files ([\d.]+) s", done.stderr)[-1])
        figures["whole"] = sum(metrics["seconds"].values()) + files
        figures["serial"] = figures["whole"] - figures["search"]
        figures["sample_bytes"] = (out / "checkpoint/answers.rgc").stat().st_size
        figures["parts_seconds"] = seconds_to_write_parts(out / "checkpoint")
        return figures


def medians(runs: list[Figures]) -> Figures:
    return {key: statistics.median(run[key] for run in runs) for key in runs[0]}


def print_table(rows: list[list[str]]) -> None:
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print("| " + " | ".join(row) + " |")
    print()


def print_measured(one: Figures, two: Figures) -> None:
    def checkpoint_cost(run: Figures) -> str:
        seconds = run["checkpoint_seconds"] + run["parts_seconds"]
        return f"{1000 * seconds:.0f} ms, {seconds / run['whole']:.1%}"

    rows = [["Ranks", "Search", "Speed-up", "Most waiting", "Rank 0 alone", "Checkpoints, share of the run"]]
    for run in (one, two):
        search, speed_up = run["search"], one["search"] / run["search"]
        cells = [f"{run['ranks']:.0f}", f"{search:.2f} s", f"{speed_up:.2f}", f"{run['waiting_share']:.1%}"]
        rows.append([*cells, f"{run['serial']:.2f} s", checkpoint_cost(run)])
    print_table(rows)


def print_projected(one: Figures, two: Figures, start_up: float) -> None:
    """One island on each rank, in a ring. No part of a message's time is taken to overlap with work."""
    message_bytes = two["message_bytes"] / two["messages"]
    epoch = one["search"] / one["islands"] / (two["messages"] / 2)
    per_epoch = LATENCY_SECONDS + message_bytes / BYTES_PER_SECOND
    serial = one["serial"] + start_up
    print(
        f"Measured: {message_bytes:,.0f} bytes a message, {1000 * epoch:.2f} ms an epoch of one island, "
        f"{one['sample_bytes'] / 1e6:.1f} MB of samples, {serial:.2f} s that more ranks do not shorten.\n"
    )
    rows = [["Search on one core", "Ranks", "Serial", "Broadcast", "Migration", "Search", "Speed-up"]]
    for hours in PROJECTED_CORE_HOURS:
        for ranks in PROJECTED_RANKS:
            broadcast = math.log2(ranks) * (LATENCY_SECONDS + one["sample_bytes"] / BYTES_PER_SECOND)
            search = 3600 * hours / ranks
            times = [serial, broadcast, search / epoch * per_epoch, search]
            speed_up = (serial + 3600 * hours) / sum(times)
            rows.append([f"{hours:g} h", f"{ranks:,}", *(f"{seconds:.2f} s" for seconds in times), f"{speed_up:.0f}"])
    print_table(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("--repeats", type=int, default=5)
    arguments, options = parser.parse_known_args()
    command = [arguments.program, "run", *options, "--set", "islands.topology=ring"]
    # In turns, so that a change in the machine's load falls on both.
    pairs = [(measure(command, 1), measure(command, 2)) for _ in range(arguments.repeats)]
    one, two = (medians(list(runs)) for runs in zip(*pairs, strict=True))
    # Every rank builds its own bit columns before its first generation.
    start_up = measure([*command, "--set", "search.generations=1"], 1)["search"]
    print_measured(one, two)
    print_projected(one, two, start_up)


if __name__ == "__main__":
    main()
