"""Reasons through scores name what sets a row apart, and their changes stay among possible values."""

import json

from rule_cases import csv_rows, json_text, premise, rule_base
from support import ProgramTest

TERMS = [
    {"weight": 0.5, "column": "opened", "missing_as": "2020-01-11"},
    {"weight": -0.001, "column": "income", "missing_as": 36000},
    {"weight": -0.25, "column": "age", "missing_as": 50},
    {"weight": -4, "if": [premise("home", "in", ["own"])]},
    {"weight": 1, "column": "age", "above": 70, "missing_as": 50},
]
SCORES = {"risk": {"constant": -9087, "terms": TERMS}}  # It is 0.5 on a typical row.
HEADER = "opened,income,age,home\n"


class ScoreReasonsTest(ProgramTest):
    def explain(self, base, table, *arguments):
        self.write("rules.json", json_text(base))
        return self.rulegen("predict", "rules.json", "-", "--explain", *arguments, stdin=table).stdout

    def test_causes_are_measured_from_the_typical_row_toward_the_decision(self):
        base = rule_base([([{"score": "risk", "op": ">=", "value": 5}], "bad")], "good", version=2, scores=SCORES)
        table = HEADER + "2020-01-09,8000,30,rent\n2020-01-09,,74,own\n"
        self.assertEqual(
            [row["because"] for row in csv_rows(self.explain(base, table))],
            [
                "risk >= 5 [32.5: +28 for income of 8000 rather than 36000, +5 for age of 30 rather than 50, "
                "without the -4 for home = own]",
                "risk < 5 [-6.5: -4 for home = own, -2 for age of 74 rather than 50, "
                "-1 for opened of 2020-01-09 rather than 2020-01-11]",
            ],
        )
        risk = json.loads(self.explain(base, table, "--json").splitlines()[0])["scores"]["risk"]
        self.assertEqual((risk["baseline"], [term["points"] for term in risk["terms"]]), (0.5, [28, 5, -1]))

    def test_the_causes_of_a_number_add_up_from_the_typical_row(self):
        rented = {"weight": 0.5, "column": "age", "missing_as": 50, "if": [premise("home", "in", ["rent"])]}
        base = rule_base([], {"score": "cost"}, version=2, scores={"cost": {"terms": [TERMS[1], rented]}})
        table = "income,age,home\n66000,40,rent\n,40,own\n"
        self.assertEqual(
            [row["because"] for row in csv_rows(self.explain(base, table))],
            [
                "cost [from -36: -30 for income of 66000 rather than 36000, +25 for home = rent, "
                "-5 for age of 40 rather than 50 if home = rent]",
                "cost [from -36]",
            ],
        )
        text = self.rulegen("export", "rules.json", "--to", "text").stdout
        self.assertIn("\nalways cost", text)
        self.assertNotIn("first rule", text)

    def test_a_change_leaves_the_training_range_only_when_nothing_else_works(self):
        terms = [{"weight": 1, "column": name, "missing_as": typical} for name, typical in (("a", 50), ("b", 5))]
        seen = [{"column": "a", "blanks": False, "range": [18, 79]}, {"column": "b", "blanks": False, "range": [0, 40]}]
        rules = [([{"score": "s", "op": ">=", "value": 100}], "high")]
        base = rule_base(rules, "low", version=2, scores={"s": {"terms": terms}}, seen_cells=seen)

        def change(cells, *arguments):
            return json.loads(self.explain(base, f"a,b\n{cells}\n", "--json", *arguments))["to_change"]

        self.assertEqual(change("75,5"), {"b": 25})
        self.assertEqual(change("30,5"), {"a": 79, "b": 21})
        self.assertEqual(change("75,5", "--fixed", "b"), {"a": 95})
        self.assertEqual(change("120,5", "--fixed", "b"), {"a": 94})

    def test_a_run_stores_the_range_of_weighted_columns_without_outliers(self):
        rows = [(999 if i == 7 else 20 + i % 11, i % 13) for i in range(600)]
        self.write("t.csv", "a,b,y\n" + "".join(f"{a},{b},{'high' if a + b > 31 else 'low'}\n" for a, b in rows))
        self.rulegen("run", "--data", "t.csv", "--out", "out", "--scores", "--set", "search.generations=20")
        stored = json.loads(self.rulegen("export", "out/rules.json", "--to", "json").stdout)
        self.assertEqual([cells["range"] for cells in stored["seen_cells"]], [[20, 30], [0, 12]])
