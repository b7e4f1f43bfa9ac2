"""Runs each export for real, and expects the answer of predict and of an independent evaluator on every row."""

import itertools
import json
import math
import random
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

from rule_cases import AWKWARD, around, classify, csv_rows, csv_text, json_text, premise, rule_base
from support import WISCONSIN, ProgramTest

PYTHON_DRIVER = "import json, sys, rules; print(json.dumps([rules.predict(row) for row in json.load(sys.stdin)]))"
C_DRIVER = """#include <stdio.h>
#include "rules.c"
static const struct rulegen_row rows[] = {%s};
int main(void) {
  for (size_t i = 0; i < sizeof rows / sizeof *rows; ++i) printf("%%s%%c", rulegen_predict(&rows[i]), 0);
}
"""


def c_value(cell, numeric):
    if numeric:
        return "NAN" if cell is None else float(cell).hex()
    return "NULL" if cell is None else '"' + "".join(f"\\{byte:03o}" for byte in str(cell).encode()) + '"'


def combinations(cells):
    return [dict(zip(cells, values, strict=True)) for values in itertools.product(*cells.values())]


class ExportTest(ProgramTest):
    def export(self, language):
        return self.rulegen("export", "rules.json", "--to", language).stdout

    def tool(self, *command, stdin=""):
        done = subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def by_sql(self, rows):
        names = ", ".join('"' + name.replace('"', '""') + '"' for name in rows[0])
        with closing(sqlite3.connect(":memory:")) as database:
            database.execute(f"CREATE TABLE t({names})")
            database.executemany(
                f"INSERT INTO t VALUES ({','.join('?' * len(rows[0]))})", [[*r.values()] for r in rows]
            )
            return [label for (label,) in database.execute(f"SELECT {self.export('sql')} FROM t ORDER BY rowid")]

    def by_python(self, rows):
        self.write("rules.py", self.export("python"))
        return json.loads(self.tool(sys.executable, "-BW", "error", "-c", PYTHON_DRIVER, stdin=json.dumps(rows)))

    def by_c(self, base, rows):
        tests = [test for rule in base["rules"] for test in rule["if"]]
        fields = {test["column"]: any("value" in t for t in tests if t["column"] == test["column"]) for test in tests}
        cells = (", ".join(c_value(row[name], numeric) for name, numeric in fields.items()) for row in rows)
        self.write("rules.c", self.export("c"))
        self.write("main.c", C_DRIVER % ",\n".join(f"{{{row or 0}}}" for row in cells))
        self.tool("cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "main.c", "-o", "main")
        return self.tool("./main").split("\0")[:-1]

    def by_predict(self, model):
        return [row["prediction"] for row in csv_rows(self.rulegen("predict", model, "rows.csv").stdout)]

    def check(self, base, rows, expected=None):
        expected = expected or [classify(base, row) for row in rows]
        self.write("rules.json", json_text(base))
        self.write("rows.csv", csv_text([{"number": i, **row} for i, row in enumerate(rows)]))
        self.write("again.json", self.export("json"))
        with_nan = [{name: math.nan if cell is None else cell for name, cell in row.items()} for row in rows]
        self.assertEqual(self.by_predict("rules.json"), expected)
        self.assertEqual(self.by_predict("again.json"), expected)
        self.assertEqual(self.by_sql(rows), expected)
        self.assertEqual(self.by_python(rows + with_nan), expected * 2)
        self.assertEqual(self.by_c(base, rows), expected)
        return expected

    def test_each_op_on_missing_unseen_and_threshold_cells(self):
        operands = [("x", "<", 0.3), ("x", ">=", 0.3), ("c", "in", ["a", "b"]), ("c", "not_in", ["a", "b"])]
        tests = [premise(*operand, or_missing) for operand in operands for or_missing in (False, True)]
        tests += [premise(column, op) for column in ("x", "c", "only") for op in ("missing", "present")]
        base = rule_base([([premise("case", "in", [f"t{i}"]), test], "4") for i, test in enumerate(tests)], "2")
        cells = {"x": [None, *around(0.3)], "c": [None, "a", "b", "unseen"], "only": [None, 7]}
        rows = combinations({"case": [f"t{i}" for i in range(len(tests))], **cells})
        self.assertEqual(set(self.check(base, rows)), {"2", "4"})

    def test_very_small_and_very_large_thresholds(self):
        cuts = [-1e15, -1e-7, 0, 1e-7, 1.0000001e-7, 0.1 + 0.2, 1e15, 1e15 + 0.5, 123456789012345680.0, 1e22]
        base = rule_base([([premise("x", "<", cut)], f"below{i}") for i, cut in enumerate(cuts)], "top")
        rows = [{"x": x} for cut in cuts for x in (around(cut) if cut else [-1e-300, 0.0, 1e-300])]
        self.assertEqual(len(set(self.check(base, rows))), len(cuts) + 1)

    def test_awkward_names_stay_text(self):
        rules = [([premise(name, "in", [name]), premise(name + "#", ">=", 1)], name) for name in AWKWARD]
        rows = [
            {key: cell for name in AWKWARD for key, cell in ((name, chosen), (name + "#", 1))}
            for chosen in [*AWKWARD, "other"]
        ]
        self.assertEqual(self.check(rule_base(rules, "-ve", target=AWKWARD[4]), rows), [*AWKWARD, "-ve"])

        lines = self.export("text").splitlines()
        self.assertEqual(len(lines), 3 + len(AWKWARD))
        self.assertIn("6. if two\\nlines = two\\nlines and two\\nlines# >= 1 then two\\nlines", lines)
        unescaped = re.sub(r"\\.", "", self.export("markdown"))
        self.assertEqual([line.count("|") for line in unescaped.splitlines()[2:]], [4] * (3 + len(AWKWARD)))
        self.assertNotRegex(unescaped, r"[<`\[]")

    def test_columns_named_like_keywords_or_like_each_other(self):
        names = ["int", "NULL", "select", "row", "a b", "a+b", "2nd"]
        base = rule_base([([premise(name, ">=", 1)], f"by {i}") for i, name in enumerate(names)], "none")
        self.check(base, [{name: int(name == chosen) for name in names} for chosen in names])

    def test_no_rules_and_a_rule_without_premises(self):
        self.check(rule_base([], "2"), [{"x": 1}, {"x": None}])
        self.check(rule_base([([], "4")], "2"), [{"x": 1}, {"x": None}])

    def test_stand_ins_for_missing_cells_are_honoured(self):
        rules = [
            ([premise("x", "<", 0), premise("c", "not_in", ["a"])], "one"),
            ([premise("x", ">=", 5, True), premise("c", "present")], "two"),
            ([premise("x", "present"), premise("c", "in", ["a"], True)], "three"),
            ([premise("x", "missing")], "four"),
        ]
        base = rule_base(rules, "five", missing_cells=["-999", "unknown"])
        rows = combinations({"x": [-999, -1, 2, 5, None], "c": ["a", "b", "unknown", "-999", None]})
        plain = [{name: None if cell in (-999, "-999", "unknown") else cell for name, cell in r.items()} for r in rows]
        self.check(base, rows, [classify(base, row) for row in plain])

    def test_python_takes_numbers_and_bools_for_categories(self):
        rules = [([premise("code", "in", ["2"]), premise("flag", "in", ["TRUE"])], "yes")]
        self.write("rules.json", json_text(rule_base(rules, "no")))
        rows = [{"code": code, "flag": flag} for code, flag in [(2, True), (2.0, 1), (3, True), ("2", False)]]
        self.assertEqual(self.by_python(rows), ["yes", "yes", "no", "no"])

    def test_members_of_a_real_front(self):
        self.rulegen("run", "--data", WISCONSIN, "--out", "out", "--set", "search.generations=10")
        members = json.loads((self.folder / "out/front.json").read_text())["members"]
        table = random.Random(1).sample(csv_rows(WISCONSIN.read_text()), 200)
        inputs = list(table[0])[:-1]
        rows = [{name: float(row[name]) if row[name].isdigit() else None for name in inputs} for row in table]
        for member in (members[1], members[-1]):
            done = self.rulegen("export", "out/front.json", "--premises", member["premises"], "--to", "json")
            base = json.loads(done.stdout)
            self.assertEqual(base["rules"], member["rules"])
            self.check(base, rows)
        self.assertIn("--premises", self.rulegen("export", "out/front.json", "--to", "sql", code=2).stderr)
        self.assertIn("markdown", self.rulegen("export", "out/rules.json", "--to", "java", code=2).stderr)
