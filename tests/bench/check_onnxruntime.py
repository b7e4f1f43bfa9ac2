#!/usr/bin/env python3
"""Checks that ONNX Runtime agrees with `rulegen predict` on networks that `rulegen train` wrote.

usage: check_onnxruntime.py [RULEGEN]      Needs onnx, onnxruntime and pandas.
"""

import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pandas as pd

TOLERANCE = 1e-4
KINDS = {
    "default": [],
    "tanh": ["activation=tanh"],
    "paper": ["inputs=attributes", "hidden=3", "activation=logistic", "loss=squared"],
    "sigmoid": ["model=sigmoid"],
    "perceptron": ["model=perceptron", "inputs=attributes"],
}


def numeric_table(rows: int, seed: int) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    x = random.normal(size=(4, rows))
    columns = {"plain": x[0], "tiny": x[1] * 1e-6, "close": 1 + x[2] * 1e-8, "heavy tail": np.exp(6 * x[3])}
    return pd.DataFrame({**columns, "class": np.where(x[0] + x[1] * x[2] > 0, "yes", "no")})


def mixed_table(rows: int, seed: int) -> pd.DataFrame:
    """With missing cells, codes for them, a column named as an output, and a town that only this seed has."""
    random = np.random.default_rng(seed)
    income = random.normal(size=rows)
    town = random.choice(["Oran", "Orléans", "", "unknown", f"town {seed}"], size=rows)
    return pd.DataFrame(
        {
            "town": town,
            "monthly income": np.where(random.random(rows) < 0.1, np.nan, income),
            "label": random.choice(["a", "b", "c"], size=rows),
            "age": np.where(random.random(rows) < 0.1, -999, random.integers(18, 90, size=rows)),
            "class": np.where(town == "Oran", "gold", np.where(income > 0, "silver", "bronze")),
        }
    )


def amounts_table(rows: int, seed: int) -> pd.DataFrame:
    return mixed_table(rows, seed).assign(**{"class": lambda table: 1e6 + table["monthly income"].fillna(0)})


def skewed_table(rows: int, seed: int) -> pd.DataFrame:
    return numeric_table(rows, seed).assign(**{"class": lambda table: np.exp(2 * table["plain"])})


def agrees(rulegen: str, folder: Path, table: pd.DataFrame, title: str) -> bool:
    model = folder / "network.onnx"
    onnx.checker.check_model(model, full_check=True)
    session = onnxruntime.InferenceSession(model)
    feed = {
        node.name: table[[node.name]].to_numpy(dtype=object if node.type == "tensor(string)" else np.float64)
        for node in session.get_inputs()
    }
    outputs = session.run(None, feed)

    table.to_csv(folder / "rows.csv", index=False)
    text = subprocess.check_output([rulegen, "predict", model, folder / "rows.csv"], encoding="utf-8")
    ours = pd.read_csv(io.StringIO(text))
    if len(outputs) == 1:
        gap = float(np.abs(ours["prediction"].to_numpy() - outputs[0].ravel()).max() / outputs[0].std())
        print(f"{title:20} numbers within {gap:.1e} standard deviations")
        return gap <= TOLERANCE
    labels, probabilities = outputs
    classes = json.loads(session.get_modelmeta().custom_metadata_map["rulegen.classes"])
    gap = float(np.abs(ours.iloc[:, -len(classes) :].to_numpy() - probabilities).max())
    differing = int((ours["prediction"] != labels).sum())
    print(f"{title:20} {differing} of {len(table)} labels differ; probabilities within {gap:.1e}")
    return differing == 0 and gap <= TOLERANCE


def main(rulegen: str = "build/bin/rulegen") -> int:
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        numbers = {"amounts": amounts_table, "skewed": skewed_table}
        for name, make in {"numeric": numeric_table, "mixed": mixed_table, **numbers}.items():
            data = Path(scratch, f"{name}.csv")
            make(1000, 1).to_csv(data, index=False)
            for kind, settings in KINDS.items():
                if name in numbers and any(setting.startswith("model=") for setting in settings):
                    continue
                out = Path(scratch, f"{name}-{kind}")
                options = [f"--set=network.{setting}" for setting in settings]
                options.append("--set=data.missing=[-999,unknown]")
                subprocess.run(
                    [rulegen, "train", "--data", data, "--out", out, *options], check=True, capture_output=True
                )
                results.append(agrees(rulegen, out, make(2000, 2), f"{name}, {kind}"))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
