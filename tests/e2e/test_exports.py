"""Runs each export for real, and expects the answer of predict and of an independent evaluator on every row."""

import json
import math
import random
import re
import sqlite3
import unittest
from datetime import datetime
from importlib.util import find_spec

from databases import by_sqlite, postgres_programs
from exported import DOUBLE, ExportedTest, combinations
from rule_cases import AWKWARD, around, classify, csv_rows, csv_text, json_text, premise, rule_base
from support import WISCONSIN


class ExportTest(ExportedTest):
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

    @unittest.skipUnless(postgres_programs(), "PostgreSQL is not installed")
    def test_postgresql_is_among_the_databases(self):
        self.assertIn("PostgreSQL", self.databases["PostgreSQL"]("version()", {"x": "TEXT"}, [{"x": None}])[0])

    def two_way(self, column, first, second, **more):
        """Rules that give "first" or "second" where those tests hold, and otherwise say whether the cell is missing."""
        tests = {"first": first, "second": second, "missing": ["missing"]}
        base = rule_base([([premise(column, *test)], then) for then, test in tests.items()], "neither", **more)
        self.write("rules.json", json_text(base))
        return base

    def check_stored(self, kind, cells, expected):
        self.in_each_database({"c": kind}, [{"c": cell} for cell in cells], expected)

    def test_booleans_however_they_are_stored(self):
        expected = ["first", "second", "missing"]
        for first, second, more in [
            (["in", ["True"]], ["not_in", ["True"]], {}),
            (["not_in", ["FALSE"]], ["in", ["FALSE"]], {}),
            (["in", ["1"]], ["in", ["0"]], {}),
            ([">=", 1], ["<", 1], {"yes_no_columns": ["c"]}),
            ([">=", 0.5], ["<", 0.5], {}),
        ]:
            self.two_way("c", first, second, **more)
            self.check_stored("BOOLEAN", [True, False, None], expected)
            self.check_stored("INTEGER", [1, 0, None], expected)
            self.check_stored(DOUBLE, [1.0, 0.0, math.nan], expected)
            self.check_stored("TEXT", ["True", "false", ""], expected)
            self.assertEqual(self.by_python([{"c": c} for c in (True, False, None, "True", "false", "")]), expected * 2)
        self.check_stored("INTEGER", [2, -1], ["first", "second"])

    def test_words_that_a_database_reads_as_booleans(self):
        self.two_way("c", ["in", ["yes"]], ["not_in", ["yes"]], missing_cells=["-9"])
        self.check_stored("BOOLEAN", ["yes", "no", None], ["first", "second", "missing"])

    def test_codes_however_they_are_stored(self):
        self.two_way("c", ["in", ["2", "03301"]], ["not_in", ["2", "30"]], missing_cells=["-9"])
        expected = ["first", "first", "second", "neither", "missing", "missing"]
        self.check_stored("INTEGER", [2, 3301, 20, 30, -9, None], expected)
        self.check_stored(DOUBLE, [2.0, 3301.0, 2.5, 30.0, -9.0, math.nan], expected)
        self.check_stored("TEXT", ["2", "03301", "02", "30.0", "-9", ""], expected)
        self.two_way("c", ["in", ["007"]], ["in", ["7"]])
        self.check_stored("TEXT", ["007", "7"], ["first", "second"])

    def test_nan_is_missing(self):
        self.two_way("c", [">=", 46], ["present"])
        self.check_stored(DOUBLE, [46.0, 45.5, math.nan, None], ["first", "second", "missing", "missing"])
        self.check_stored("INTEGER", [46, 45, None], ["first", "second", "missing"])
        self.two_way("c", ["<", 46, True], [">=", 46])
        self.check_stored(DOUBLE, [math.nan, 46.0], ["first", "second"])

    def test_an_absent_column_is_an_error_in_sqlite(self):
        for name in ("Age", "a `b` 'c'"):
            self.two_way(name, [">=", 46], ["<", 46])
            with self.assertRaisesRegex(sqlite3.OperationalError, "no such column: " + name):
                by_sqlite(self.export("sql"), {"years": DOUBLE}, [{"years": 1}])

    def test_a_missing_code_of_one_column(self):
        rules = [
            ([premise("months", "<", 0, True), premise("temp", "<", 0)], "cold"),
            ([premise("temp", "missing")], "?"),
        ]
        rules.append(([premise("months", "missing")], "unknown"))
        base = rule_base(rules, "mild", missing_cells_by_column=[{"column": "months", "cells": ["-9"]}])
        rows = combinations({"months": [-9, 3], "temp": [-9, 3]})
        self.check(base, rows, ["cold", "unknown", "mild", "mild"])

    def test_dates_however_they_are_stored(self):
        self.two_way("c", [">=", "2024-02-29 12:00"], ["<", "2023-01-15"], version=2, missing_cells=["9999-12-31"])
        days = ["2024-03-01", "2024-02-29", "2023-01-15", "2023-01-14", "1969-12-31", "9999-12-31", None]
        by_day = ["first", "neither", "neither", "second", "second", "missing", "missing"]
        times = ["2024-02-29T12:00", "2024-02-29T11:59:59.5", "2023-01-15 00:00:00", "2023-01-14 23:59:59", None]
        by_time = ["first", "neither", "neither", "second", "missing"]
        base = json.loads((self.folder / "rules.json").read_text())
        self.check(base, [{"c": cell} for cell in days + times], by_day + by_time)
        self.check_stored("DATE", days, by_day)
        self.check_stored("TIMESTAMP", days + times, by_day + by_time)
        objects = [{"c": cell and datetime.fromisoformat(cell)} for cell in times]
        objects += [{"c": cell and datetime.fromisoformat(cell).date()} for cell in days]
        self.assertEqual(self.by_python_source("datetime", repr(objects)), by_time + by_day)

        zoned = [
            {"c": cell} for cell in ("2024-02-29T13:29:00+01:30", "2024-02-29T07:00:00-05:00", "2024-02-29T12:00Z")
        ]
        self.write("rows.csv", csv_text(zoned))
        for answers in (self.by_predict("rules.json"), self.by_python(zoned), self.by_c(base, zoned)):
            self.assertEqual(answers, ["neither", "first", "first"])

    @unittest.skipUnless(find_spec("pandas"), "pandas is not installed")
    def test_python_takes_the_types_of_pandas_and_numpy(self):
        absent = ["pandas.NA", "pandas.NaT", "numpy.float32('nan')", "numpy.datetime64('NaT')"]
        for first, second, cells in [
            ([">=", 0.7], ["<", 0.7], ["numpy.float32(0.7)", "numpy.False_"]),
            (["in", ["True"]], ["not_in", ["True"]], ["numpy.True_", "numpy.int8(0)"]),
            (["in", ["2"]], ["not_in", ["2"]], ["numpy.float64(2)", "numpy.str_('x')"]),
            (
                [">=", "2023-01-15"],
                ["<", "2023-01-15"],
                ["pandas.Timestamp('2023-01-15')", "numpy.datetime64('2023-01-14T23:59', 'ns')"],
            ),
        ]:
            self.two_way("c", first, second)
            rows = f"[{{'c': cell}} for cell in ({', '.join(cells + absent)})]"
            self.assertEqual(self.by_python_source("pandas, numpy", rows), ["first", "second"] + ["missing"] * 4)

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
        for language in ("text", "markdown", "python", "c"):
            self.assertIn("training rows", self.export(language).lower())
        self.assertIn("--premises", self.rulegen("export", "out/front.json", "--to", "sql", code=2).stderr)
        self.assertIn("markdown", self.rulegen("export", "out/rules.json", "--to", "java", code=2).stderr)
