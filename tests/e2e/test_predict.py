"""predict for each form of rule, its reasons in CSV and JSON, and a network under a decision."""

import json

from rule_cases import AWKWARD, classify, csv_rows, csv_text, holds, json_text, premise, rule_base
from support import SOURCE, ProgramTest, settings

WISCONSIN = SOURCE / "configs/data/wisconsin.csv"
RISK = {
    "constant": 0,
    "terms": [
        {"weight": 3, "if": [premise("home", "in", ["rent"])]},
        {"weight": 0.5, "column": "debt", "above": 10, "missing_as": 0},
    ],
}


class PredictTest(ProgramTest):
    def predict(self, base, table, *arguments, code=0):
        self.write("rules.json", json_text(base))
        return self.rulegen("predict", "rules.json", "-", *arguments, stdin=table, code=code)

    def explained(self, base, table, *arguments):
        lines = self.predict(base, table, "--explain", "--json", *arguments).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def test_an_undecided_row_keeps_its_line(self):
        rules = [([premise("x", "<", 3)], "low"), ([premise("x", ">=", 6)], "high"), ([premise("y", ">=", 1)], "high")]
        base, table = rule_base(rules, None, version=2, standalone=True), "x,y\n1,0\n4,0\n1,1\n7,0\n"
        self.assertEqual(
            [row["prediction"] for row in csv_rows(self.predict(base, table).stdout)], ["low", "", "", "high"]
        )
        self.assertEqual(self.predict(base, table, "--json").stdout.splitlines()[1], '{"prediction": null}')
        disputed = csv_rows(self.predict(base, table, "--explain").stdout)[2]
        self.assertEqual(list(disputed.values()), ["", "else", "x < 3 [1] and y >= 1 [1]", "", "x = 3", "high"])

    def test_a_reason_names_the_terms_of_a_score(self):
        base = rule_base(
            [([{"score": "risk", "op": ">=", "value": 4}], "bad")], "good", version=2, scores={"risk": RISK}
        )
        table = "home,debt\nrent,15\n"
        (row,) = csv_rows(self.predict(base, table, "--explain").stdout)
        self.assertEqual(row["because"], "risk >= 4 [5.5: +3 for home = rent, +2.5 for debt above 10]")
        (row,) = self.explained(base, table)
        self.assertEqual((row["because"], row["to_change"]), (base["rules"][0]["if"], {"debt": 11}))
        self.assertEqual([term["points"] for term in row["scores"]["risk"]["terms"]], [3, 2.5])

    def test_numbers_are_exact_and_far_ones_are_named(self):
        rules = [([premise("debt", "<", 5)], 0.1 + 0.2)]
        base = rule_base(rules, {"score": "risk"}, version=2, scores={"risk": RISK}, model_range=[0, 10])
        done = self.predict(base, "home,debt\nrent,1\nrent,11\nown,1010\n", "--explain")
        rows = csv_rows(done.stdout)
        self.assertEqual([row["prediction"] for row in rows], ["0.30000000000000004", "3.5", "500"])
        self.assertEqual(rows[2]["because"], "debt >= 5 [1010], so risk [from 0: +500 for debt above 10]")
        self.assertIn(
            "In 1 of 3 rows, the prediction is far outside the training range of 0 to 10: 500 in row 3", done.stderr
        )

    def test_json_keeps_users_text_and_dates(self):
        rules = [([premise(AWKWARD[0], "in", [text])], text) for text in AWKWARD]
        table = [{"id": text, AWKWARD[0]: text} for text in AWKWARD]
        base = rule_base(rules, "none")
        for cells, row in zip(
            table, self.explained(base, csv_text(table), "--id", "id", "--set", "data.header=true"), strict=True
        ):
            self.assertEqual((row["id"], row["prediction"]), (cells["id"], cells["id"]))
            self.assertTrue(all(holds(test, cells[test["column"]]) for test in row["because"]))
            self.assertEqual(classify(base, cells | row["to_change"]), row["changes_to"])
        base = rule_base([([premise("day", "<", "2024-03-01")], "old")], "new", version=2)
        self.assertEqual(self.explained(base, "day\n2024-05-05\n")[0]["to_change"], {"day": "2024-02-29"})

    def test_fixed_columns_stay(self):
        rules = [([premise("age", ">=", 40), premise("debt", ">=", 9)], "bad")]
        base, table = rule_base(rules, "good", columns=["age", "debt", "sex"]), "age,debt\n40,20\n"
        for fixed, change in (("sex", {"age": 39}), ("age,sex", {"debt": 8}), ("age,debt", None)):
            self.assertEqual(self.explained(base, table, "--fixed", fixed)[0]["to_change"], change)
        self.assertIn("'agee'", self.predict(base, table, "--explain", "--fixed", "agee", code=2).stderr)
        self.assertIn("--explain", self.predict(base, table, "--fixed", "age", code=2).stderr)
        self.assertIn("rulegen run", self.predict(base, table, "--threshold", 0.1, code=2).stderr)

    def test_a_network_is_applied_and_checked_under_its_runs_cut_off(self):
        quick = settings({"search.generations": 10, "sample.queries": 2000})
        self.rulegen("run", "--data", WISCONSIN, "--threshold", 0.05, "--out", "out", *quick)

        def by_network(table, *arguments):
            return csv_rows(self.rulegen("predict", "out/network.onnx", table, *arguments).stdout)

        for arguments, cut in (((), 0.05), (("--threshold", 0.9), 0.9), (("--threshold", "likeliest"), 0.5)):
            for row in by_network(WISCONSIN, *arguments):
                self.assertEqual(row["prediction"] == "malignant", float(row["probability_malignant"]) >= cut)
        bands = settings({"decision.bands": "0.1,0.9", "decision.band_names": "low,middle,high"})
        self.assertEqual({row["prediction"] for row in by_network(WISCONSIN, *bands)}, {"low", "middle", "high"})

        done = self.rulegen(
            "predict", "out/rules.json", WISCONSIN, "--explain", "--json", "--network", "out/network.onnx"
        )
        rows = [json.loads(line) for line in done.stdout.splitlines()]
        changed = [cells | row["to_change"] for cells, row in zip(csv_rows(WISCONSIN.read_text()), rows, strict=True)]
        after = by_network(self.write("changed.csv", csv_text(changed)))
        for row, old, new in zip(rows, by_network(WISCONSIN), after, strict=True):
            self.assertEqual((row["model_prediction"], row["model_changes_to"]), (old["prediction"], new["prediction"]))
            self.assertEqual(row["model_changes"], old["prediction"] != new["prediction"])
