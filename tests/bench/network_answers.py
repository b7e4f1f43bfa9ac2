"""Time rulegen's answers beside ONNX Runtime's, on one thread each. Needs onnxruntime and pandas.

usage: network_answers.py build/bin/bench_network_answers NETWORK.onnx TABLE.csv [NETWORK.onnx TABLE.csv ...]
The table's last column is its label. Inputs take their columns by name, or one input takes them all.
"""

import subprocess
import sys
import time
from typing import Any

import numpy as np
import onnxruntime
import pandas as pd

ROWS = 100_000
BATCHES = (256, 2048, 16384)
TYPES = {"tensor(float)": np.float32, "tensor(double)": np.float64, "tensor(int64)": np.int64}


def feed(session: Any, frame: Any) -> dict[str, Any]:
    inputs = session.get_inputs()
    arrays = {}
    for wanted in inputs:
        part = frame if len(inputs) == 1 else frame[[wanted.name]]
        cells = part.to_numpy(TYPES[wanted.type]) if wanted.type in TYPES else part.fillna("").to_numpy(object)
        arrays[wanted.name] = np.ascontiguousarray(cells)
    return arrays


def peer_nanoseconds(network: str, table: str) -> float:
    """All rows' probabilities, from arrays that are ready, at the best batch size and in the best of five passes."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(network, options)
    frame = pd.read_csv(table).iloc[:, :-1]
    arrays = feed(session, frame.iloc[np.arange(ROWS) % len(frame)])
    outputs = [session.get_outputs()[-1].name]
    seconds = []
    for size in BATCHES:
        batches = [{name: cells[at : at + size] for name, cells in arrays.items()} for at in range(0, ROWS, size)]
        for _ in range(5):
            start = time.process_time()
            np.concatenate([session.run(outputs, batch)[0] for batch in batches])
            seconds.append(time.process_time() - start)
    return 1e9 * min(seconds) / ROWS


def main(program: str, *files: str) -> None:
    print("| Network | rulegen, ns a row | ONNX Runtime, ns a row | Ratio |\n|---|---|---|---|")
    for network, table in zip(files[::2], files[1::2], strict=True):
        ours = float(subprocess.check_output([program, network, table, str(ROWS)]))
        peer = peer_nanoseconds(network, table)
        print(f"| {network} | {ours:.0f} | {peer:.0f} | {ours / peer:.2f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
