#!/usr/bin/env python3
"""Rows trained per CPU-second by rulegen and by scikit-learn's MLPClassifier: same layers, Adam, float32, one thread.

usage: training_speed.py TABLE.csv [RULEGEN]      The table has numeric columns, then the class. Needs scikit-learn.
"""

import resource
import subprocess
import sys
import tempfile
import time
import warnings

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import LabelEncoder, StandardScaler
from threadpoolctl import threadpool_limits

HIDDEN = (64, 32)
REPEATS = 3


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def rulegen_speed(rulegen: str, table: str, rows: int, batch: int, epochs: int = 300) -> float:
    """Over the whole process: starting, reading the table and writing the network count too."""
    settings = ["run.threads=1", "data.test_fraction=0", "network.stop=none", f"network.batch={batch}"]
    settings += [f"network.epochs={epochs}", f"network.hidden={list(HIDDEN)}"]
    with tempfile.TemporaryDirectory() as out:
        command = [rulegen, "train", "--data", table, "--out", out, *(f"--set={setting}" for setting in settings)]
        start = children_seconds()
        subprocess.run(command, check=True, capture_output=True)
        return rows * epochs / (children_seconds() - start)


def peer_speed(frame: pd.DataFrame, batch: int, epochs: int = 20) -> float:
    """Over `fit` alone."""
    inputs = StandardScaler().fit_transform(frame.iloc[:, :-1]).astype(np.float32)
    labels = LabelEncoder().fit_transform(frame.iloc[:, -1])
    model = MLPClassifier(HIDDEN, batch_size=batch, max_iter=epochs, n_iter_no_change=epochs, random_state=0)
    with threadpool_limits(1):
        start = time.process_time()
        model.fit(inputs, labels)
        return len(frame) * epochs / (time.process_time() - start)


def main(table: str, rulegen: str = "build/bin/rulegen") -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    frame = pd.read_csv(table)
    print("| Batch | rulegen, rows/s | MLPClassifier, rows/s | Ratio |\n|---|---|---|---|")
    for batch in (200, 32):
        ours = max(rulegen_speed(rulegen, table, len(frame), batch) for _ in range(REPEATS))
        theirs = max(peer_speed(frame, batch) for _ in range(REPEATS))
        print(f"| {batch} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
