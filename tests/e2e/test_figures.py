"""The figures of runs and of `evaluate`, against plain counts."""

import csv
import io
import json
import math
import random

from rule_cases import csv_text
from support import ProgramTest, settings

QUICK = {"search.generations": 20, "sample.queries": 5000, "islands.count": 2, "data.test_fraction": 0}


def applicants(count=1500):
    draw = random.Random(1)
    rows = []
    for _ in range(count):
        debt, sex, region = draw.randrange(100), draw.choice("fm"), draw.choice("abc")
        risk = round(1 / (1 + math.exp(9 - debt / 12 - 2 * (sex == "m") - 2 * (region == "a"))), 5)
        row = {"debt": debt, "noise": draw.randrange(100), "sex": sex}
        row |= {f"region_{name}": int(region == name) for name in "abc"}
        row |= {"weight": draw.choice([1, 2, 7.5]), "risk": risk, "safety": round(1 - risk, 5)}
        rows.append(row | {"status": "bad" if draw.random() < risk else "good"})
    return rows


def weighted_share(rows, hit):
    return sum(row["weight"] for row in rows if hit(row)) / sum(row["weight"] for row in rows)


def rule_file(rules, otherwise, **more):
    return json.dumps({"format": "rulegen-rules", "version": 2, "rules": rules, "else": otherwise, **more})


def debt_from(least, then):
    return {"if": [{"column": "debt", "op": ">=", "value": least}], "then": then}


class FiguresTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.rows = applicants()
        self.write("t.csv", csv_text(self.rows))

    def run_metrics(self, more):
        self.text = self.rulegen("run", "--data", "t.csv", "--out", "out", *settings(QUICK | more)).stdout
        return json.loads((self.folder / "out/metrics.json").read_text(encoding="utf-8"))

    def evaluation(self, rules, *more, table="t.csv"):
        return json.loads(self.rulegen("evaluate", rules, table, "--json", *more).stdout)

    def assert_same_figures(self, evaluation, trained, keys):
        for key in keys:
            self.assertAlmostEqual(evaluation[key], trained[key], msg=key)
        self.assertEqual(set(evaluation["share_moved"]), {0})

    def test_a_weighted_cut_off_on_a_column_of_scores(self):
        more = {"data.weights": "weight", "decision.threshold": 0.4, "data.target": "status"}
        trained = self.run_metrics(more | {"data.answers": "risk", "data.ignore": "safety"})["train"]
        self.assertTrue(self.text.startswith("Decision: 'bad' from a probability of 0.4."))
        given = csv.DictReader(io.StringIO(self.rulegen("predict", "out/rules.json", "t.csv").stdout))
        rows = [row | {"flag": said["prediction"] == "bad"} for row, said in zip(self.rows, given, strict=True)]
        by_model, by_rules = [row for row in rows if row["risk"] >= 0.4], [row for row in rows if row["flag"]]
        self.assertAlmostEqual(trained["flags"]["reproduced"], weighted_share(by_model, lambda row: row["flag"]))
        self.assertAlmostEqual(trained["flags"]["confirmed"], weighted_share(by_rules, lambda row: row["risk"] >= 0.4))
        self.assertAlmostEqual(trained["constant_fidelity"], weighted_share(rows, lambda row: row["risk"] < 0.4))
        for column in ("risk", "safety"):
            evaluation = self.evaluation("out/rules.json", "--set", f"data.answers={column}")
            self.assert_same_figures(evaluation, trained, ("fidelity", "accuracy", "network_auc"))
        stricter = self.evaluation("out/rules.json", "--set", "data.answers=risk", "--threshold", "0.6")
        self.assertAlmostEqual(stricter["constant_fidelity"], weighted_share(rows, lambda row: row["risk"] < 0.6))

    def test_bands_of_a_network_and_the_columns_that_it_relies_on(self):
        more = {"data.ignore": "[weight, risk, safety]", "decision.bands": "[0.1, 0.4]", "rules.exclude": "sex"}
        metrics = self.run_metrics(more)
        evaluation = self.evaluation("out/rules.json", "--network", "out/network.onnx")
        self.assert_same_figures(evaluation, metrics["train"], ("fidelity", "network_auc"))
        self.assertEqual(evaluation["per_class"], metrics["train"]["per_class"])
        rates = [band["network_label_rate"] for band in evaluation["per_class"]]
        self.assertEqual(rates, sorted(rates))

        columns = {entry.pop("column"): entry for entry in metrics["columns"]}
        self.assertEqual(columns["region_a"], columns["region_c"])
        self.assertEqual([name for name, entry in columns.items() if entry["overlooked"]][-1], "sex")
        self.assertRegex(self.text, r"rules do not use: sex \([\d.]+%, in rules.exclude\)")
        self.assertEqual(columns["sex"]["rules"], 0)

        def outcomes(model, rows):
            printed = self.rulegen("predict", model, "-", stdin=csv_text(rows)).stdout
            return [
                sum(float(row["probability_bad"]) >= cut for cut in (0.1, 0.4))
                if "onnx" in model
                else row["prediction"]
                for row in csv.DictReader(io.StringIO(printed))
            ]

        rows = self.rows * 4
        for column, model, key in (("sex", "network.onnx", "network"), ("debt", "rules.json", "rules")):
            donors = random.Random(2).sample(rows, len(rows))
            shuffled = [row | {column: donor[column]} for row, donor in zip(rows, donors, strict=True)]
            pairs = zip(outcomes(f"out/{model}", rows), outcomes(f"out/{model}", shuffled), strict=True)
            self.assertAlmostEqual(columns[column][key], sum(a != b for a, b in pairs) / len(rows), delta=0.04)

    def test_groups_and_answers_with_names_of_their_own(self):
        pairs = {"outcome_of_label": {"bad": "decline", "good": "accept"}}
        self.write("r.json", rule_file([debt_from(80, "decline")], "accept", decision=pairs, target="status"))
        evaluation = self.evaluation("r.json", "--by", "sex", "--set", "data.weights=weight")
        self.assertEqual([group["group"] for group in evaluation["groups"]], ["f", "m"])
        for group in evaluation["groups"]:
            rows = [row for row in self.rows if row["sex"] == group["group"]]
            self.assertEqual(group["rows"], len(rows))
            right = weighted_share(rows, lambda row: (row["debt"] >= 80) == (row["status"] == "bad"))
            self.assertAlmostEqual(group["accuracy"], right)

        ranges = self.evaluation("r.json", "--by", "noise")["groups"]
        self.assertEqual([group["group"] for group in ranges][:2], ["below 20", "20 to 40"])
        self.assertEqual(ranges[0]["rows"], sum(row["noise"] < 20 for row in self.rows))
        self.write("ids.csv", csv_text([{"id": f"p{i}"} | row for i, row in enumerate(self.rows)]))
        groups = self.evaluation("r.json", "--by", "id", table="ids.csv")["groups"]
        self.assertEqual((len(groups), groups[-1]["rows"]), (101, len(self.rows) - 100))

    def test_numbers_drift_and_predictions_far_outside_training(self):
        rows = [{"debt": row["debt"], "cost": 100.5 + 3 * row["debt"] + row["noise"] / 50} for row in self.rows]
        self.write("t.csv", csv_text(rows))
        trained = self.run_metrics({"data.answers": "cost"})["train"]["from_network"]
        self.assertGreater(trained["r_squared"], 0.99)
        self.assertEqual(self.evaluation("out/rules.json", "--set", "data.answers=cost")["from_network"], trained)
        self.assertEqual(self.evaluation("out/rules.json", "--target", "cost")["from_labels"], trained)

        self.write("far.csv", csv_text([*rows, {"debt": 5000, "cost": "NA"}]))
        warnings = "\n".join(self.evaluation("out/rules.json", "--target", "cost", table="far.csv")["warnings"])
        self.assertIn("On 1 row the rules give a number far outside the training range", warnings)
        self.assertIn("Column 'cost' is missing in 1 row", warnings)
        self.write("words.csv", csv_text([*rows, {"debt": 5, "cost": "dear"}]))
        refusal = self.rulegen("evaluate", "out/rules.json", "words.csv", "--set", "data.answers=cost", code=2).stderr
        self.assertIn("row 1,501, column 'cost': 'dear' is not a number", refusal)

    def test_each_rules_share_is_compared_with_training(self):
        more = {"data.answers": "risk", "data.ignore": "[safety, weight]", "data.target": "status"}
        trained = self.run_metrics(more | {"rules.standalone": "true", "rules.min_agreement": 0.9})["train"]
        self.write("later.csv", csv_text([row for row in self.rows if row["debt"] >= 50]))
        later = self.evaluation("out/rules.json", table="later.csv")
        moved = [now["share"] - then["share"] for now, then in zip(later["per_rule"], trained["per_rule"], strict=True)]
        self.assertGreater(max(map(abs, moved)), 0.1)
        for reported, expected in zip(later["share_moved"], moved, strict=True):
            self.assertAlmostEqual(reported, expected)
