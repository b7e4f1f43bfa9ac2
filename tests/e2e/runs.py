"""Small runs, and an independent reading of what they leave."""

import csv
import json

from support import WISCONSIN, ProgramTest, settings

SMALL = {"search.generations": 6, "sample.queries": 1000, "islands.count": 2, "rules.max_total_premises": 12}


def read_rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def holds(premise, row):
    cell, op = row[premise["column"]], premise["op"]
    missing = cell in ("", "NA", "?")
    if op in ("missing", "present"):
        return missing == (op == "missing")
    if missing:
        return premise.get("or_missing", False)
    if op in ("in", "not_in"):
        return (cell in premise["values"]) == (op == "in")
    return (float(cell) < premise["value"]) == (op == "<")


def classify(base, row):
    return next((rule["then"] for rule in base["rules"] if all(holds(p, row) for p in rule["if"])), base["else"])


def share_equal(left, right):
    return sum(a == b for a, b in zip(left, right, strict=True)) / len(left)


class RunTest(ProgramTest):
    def arguments(self, *more, command="run", data=WISCONSIN, out="out", **keys):
        """In `keys`, a double underscore stands for the dot."""
        values = {**SMALL, **{key.replace("__", "."): value for key, value in keys.items()}}
        return [command, "--data", data, "--out", out, *settings(values), *more]

    def small_run(self, *more, ranks=0, code=0, **keys):
        return self.rulegen(*self.arguments(*more, **keys), ranks=ranks, code=code)

    def json(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def contents(self, out="out"):
        files = (path for path in (self.folder / out).rglob("*") if path.is_file())
        return {str(path.relative_to(self.folder / out)): path.read_bytes() for path in files}

    def assert_same_results(self, one, other):
        for name in ("rules.json", "front.json", "history.csv", "network.onnx"):
            self.assertEqual(self.contents(one)[name], self.contents(other)[name], name)

    def write_rows(self, name, rows):
        with open(self.folder / name, "w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, rows[0].keys())
            writer.writeheader()
            writer.writerows(rows)
        return self.folder / name

    def predictions(self, model, table):
        return [row["prediction"] for row in csv.DictReader(self.rulegen("predict", model, table).stdout.splitlines())]
