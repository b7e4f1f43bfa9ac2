"""Time rulegen's answers beside ONNX Runtime's, on one thread each. Needs onnx, onnxruntime and pandas.

usage: network_answers.py build/bin/bench_network_answers [NETWORK.onnx TABLE.csv]...
Without files it generates networks. A table's last column is its label, and the others are the inputs.
"""

import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import pandas as pd
from onnx import TensorProto, helper, numpy_helper

CELLS = 2_000_000
BATCHES = (256, 2048, 16384)
TYPES = {"tensor(float)": np.float32, "tensor(double)": np.float64, "tensor(int64)": np.int64}
# Layer sizes, the activation, and the categories of one further column.
GENERATED = (
    ([10, 64, 32, 2], "Relu", 0),
    ([50, 64, 32, 2], "Relu", 0),
    ([50, 64, 32, 2], "Tanh", 0),
    ([50, 64, 32, 100], "Relu", 0),
    ([50, 512, 256, 2], "Relu", 0),
    ([1000, 64, 32, 2], "Relu", 0),
    ([50, 64, 32, 2], "Relu", 5000),
)
# Trees, their depth, classes, and whether they are boosted.
ENSEMBLES = ((200, 3, 2, True), (300, 6, 3, True), (100, 10, 5, False))


def perceptron(nodes: list[Any], inputs: list[Any], sizes: list[int], activation: str) -> Any:
    """Layers with random weights on the value a0, which `nodes` or `inputs` give."""
    random = np.random.default_rng(0)
    weights = []
    for i, (width, units) in enumerate(pairwise(sizes)):
        for name, shape in ((f"w{i}", (width, units)), (f"b{i}", (1, units))):
            weights.append(numpy_helper.from_array(random.normal(0, width**-0.5, shape).astype(np.float32), name))
        nodes.append(helper.make_node("Gemm", [f"a{i}", f"w{i}", f"b{i}"], [f"s{i}"]))
        nodes.append(helper.make_node(activation if i + 2 < len(sizes) else "Softmax", [f"s{i}"], [f"a{i + 1}"]))
    output = helper.make_tensor_value_info(f"a{len(sizes) - 1}", TensorProto.FLOAT, [None, sizes[-1]])
    opsets = [helper.make_opsetid("", 18), helper.make_opsetid("ai.onnx.ml", 1)]
    graph = helper.make_graph(nodes, "perceptron", inputs, [output], weights)
    return helper.make_model(graph, ir_version=8, opset_imports=opsets)


def generate(folder: Path, sizes: list[int], activation: str, categories: int) -> tuple[str, str]:
    random = np.random.default_rng(0)
    rows = max(500, 4 * categories)
    frame = pd.DataFrame(random.normal(size=(rows, sizes[0])).round(3)).add_prefix("x")
    stem = folder / (
        "-".join(map(str, sizes)) + f" {activation}" + (f", {categories} categories" if categories else "")
    )
    nodes = []
    inputs = [helper.make_tensor_value_info("a0", TensorProto.FLOAT, [None, sizes[0]])]
    if categories:
        names = [f"k{i}" for i in range(categories)]
        inputs = [helper.make_tensor_value_info(column, TensorProto.FLOAT, [None, 1]) for column in frame]
        inputs.append(helper.make_tensor_value_info("kind", TensorProto.STRING, [None, 1]))
        nodes.append(helper.make_node("OneHotEncoder", ["kind"], ["hot"], domain="ai.onnx.ml", cats_strings=names))
        nodes.append(helper.make_node("Flatten", ["hot"], ["flat"]))
        nodes.append(helper.make_node("Concat", [*frame, "flat"], ["a0"], axis=1))
        frame["kind"] = random.choice(names, rows)
    onnx.save(perceptron(nodes, inputs, [sizes[0] + categories, *sizes[1:]], activation), f"{stem}.onnx")
    frame.assign(label=random.choice(["no", "yes"], rows)).to_csv(f"{stem}.csv", index=False)
    return f"{stem}.onnx", f"{stem}.csv"


def grow(lists: dict[str, list[Any]], random: Any, tree: int, depth: int, classes: int, boosted: bool) -> None:
    """Adds a random tree on 50 columns. Nodes are numbered as in a heap, and some branches end early."""
    waiting = [0]
    while waiting:
        node = waiting.pop()
        leaf = node >= 2**depth - 1 or (node >= 7 and random.random() < 0.1)
        cells: dict[str, Any] = {
            "treeids": tree,
            "nodeids": node,
            "featureids": int(random.integers(50)),
            "values": random.normal(0, 0.5),
        }
        cells |= {"modes": "LEAF" if leaf else "BRANCH_LT", "missing_value_tracks_true": int(random.integers(2))}
        cells |= {"truenodeids": 0 if leaf else 2 * node + 1, "falsenodeids": 0 if leaf else 2 * node + 2}
        for name, cell in cells.items():
            lists[f"nodes_{name}"].append(cell)
        if not leaf:
            waiting += [2 * node + 2, 2 * node + 1]
            continue
        for target in [tree % classes if classes > 2 else 0] if boosted else range(classes):
            weight = random.normal(0, 0.1) if boosted else random.random() / 100
            for name, cell in {"treeids": tree, "nodeids": node, "ids": target, "weights": weight}.items():
                lists[f"class_{name}"].append(cell)


def generate_trees(folder: Path, trees: int, depth: int, classes: int, boosted: bool) -> tuple[str, str]:
    random = np.random.default_rng(0)
    lists: dict[str, Any] = defaultdict(list)
    for tree in range(trees):
        grow(lists, random, tree, depth, classes, boosted)
    lists["classlabels_int64s"] = list(range(classes))
    lists["post_transform"] = "NONE" if not boosted else "SOFTMAX" if classes > 2 else "LOGISTIC"
    node = helper.make_node("TreeEnsembleClassifier", ["x"], ["label", "p"], domain="ai.onnx.ml", **lists)
    value = helper.make_tensor_value_info
    outputs = [value("label", TensorProto.INT64, [None]), value("p", TensorProto.FLOAT, [None, classes])]
    graph = helper.make_graph([node], "trees", [value("x", TensorProto.FLOAT, [None, 50])], outputs)
    stem = folder / f"{trees} {'boosted' if boosted else 'bagged'} trees of depth {depth}, {classes} classes"
    onnx.save(
        helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("ai.onnx.ml", 3)]), f"{stem}.onnx"
    )
    frame = pd.DataFrame(random.normal(size=(5000, 50)).round(3)).add_prefix("x")
    frame.assign(label=random.choice(["no", "yes"], len(frame))).to_csv(f"{stem}.csv", index=False)
    return f"{stem}.onnx", f"{stem}.csv"


def generate_all(folder: Path) -> list[tuple[str, str]]:
    return [generate(folder, *shape) for shape in GENERATED] + [generate_trees(folder, *shape) for shape in ENSEMBLES]


def feed(session: Any, frame: Any) -> dict[str, Any]:
    inputs = session.get_inputs()
    arrays = {}
    for wanted in inputs:
        part = frame if len(inputs) == 1 else frame[[wanted.name]]
        cells = part.to_numpy(TYPES[wanted.type]) if wanted.type in TYPES else part.fillna("").to_numpy(object)
        arrays[wanted.name] = np.ascontiguousarray(cells)
    return arrays


def peer_nanoseconds(network: str, frame: Any) -> float:
    """All rows' probabilities, from arrays that are ready, at the best batch size and in the best of five passes."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(network, options)
    arrays = feed(session, frame)
    outputs = [session.get_outputs()[-1].name]
    seconds = []
    for size in BATCHES:
        batches = [{name: cells[at : at + size] for name, cells in arrays.items()} for at in range(0, len(frame), size)]
        for _ in range(5):
            start = time.process_time()
            np.concatenate([session.run(outputs, batch)[0] for batch in batches])
            seconds.append(time.process_time() - start)
    return 1e9 * min(seconds) / len(frame)


def compare(program: str, network: str, table: str) -> None:
    frame = pd.read_csv(table).iloc[:, :-1]
    rows = CELLS // frame.shape[1]
    ours = float(subprocess.check_output([program, network, table, str(rows)]))
    peer = peer_nanoseconds(network, frame.iloc[np.arange(rows) % len(frame)])
    print(f"| {Path(network).stem} | {ours:.0f} | {peer:.0f} | {ours / peer:.2f} |", flush=True)


def main(program: str, *files: str) -> None:
    print("| Network | rulegen, ns a row | ONNX Runtime, ns a row | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        given = list(zip(files[::2], files[1::2], strict=True))
        for network, table in given or generate_all(Path(folder)):
            compare(program, network, table)


if __name__ == "__main__":
    main(*sys.argv[1:])
