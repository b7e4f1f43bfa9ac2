"""predict and evaluate."""

import itertools
import json
import subprocess

from rule_cases import csv_rows, json_text, premise, rule_base
from support import ENVIRONMENT, FIXTURES, SOURCE, ProgramTest, command, needs_fixtures, settings

RULES = [([premise("age", ">=", 40, True), premise("home", "in", ["rent"])], "bad")]
TRAINING = {"target": "risk", "classes": ["bad", "good", "rare"], "columns": ["who", "age", "home", "risk", "said"]}
TABLE = "who,age,home,risk,said\n007,50,rent,bad,bad\nb,,rent,good,bad\nc,39,rent,good,good\nd,60,own,rare,bad\n"
QUICK = {"search.generations": 10}
TRAIN, TEST = (SOURCE / f"configs/data/wisconsin-paper-{side}.csv" for side in ("train", "test"))


class ApplyTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("rules.json", json_text(rule_base(RULES, "good", **TRAINING)))

    def predict(self, *arguments, table=TABLE, model="rules.json", code=0):
        return self.rulegen("predict", model, "-", *arguments, stdin=table, code=code)

    def evaluate(self, *arguments, table=TABLE):
        return json.loads(self.rulegen("evaluate", "rules.json", "-", "--json", *arguments, stdin=table).stdout)

    def peak_kilobytes(self, rows):
        self.write("long.csv", "age,home\n" + "".join(f"{i % 90},place {i}\n" for i in range(rows)))
        arguments = command("predict", "rules.json", "long.csv", "--id", "home")
        # AddressSanitizer would hold on to freed memory.
        prompt_frees = {"ASAN_OPTIONS": ENVIRONMENT.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"}
        environment = ENVIRONMENT | prompt_frees
        with subprocess.Popen(arguments, cwd=self.folder, env=environment, stdout=subprocess.PIPE, text=True) as run:
            lines = iter(run.stdout)
            self.assertEqual(next(lines), "home,prediction\n")
            self.assertTrue(all(next(lines) == f"place {i},good\n" for i in range(rows - 20_000)))
            # The program is still alive, waiting for the pipe.
            with open(f"/proc/{run.pid}/status") as status:
                peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
            self.assertEqual(sum(1 for _ in lines), 20_000)
        return peak

    def test_explain_gives_the_reason_with_the_rows_values_and_the_change(self):
        self.assertEqual(
            self.predict("--explain", "--id", "who").stdout.splitlines()[:4],
            [
                "who,prediction,rule,because,precision,to_change,changes_to",
                "007,bad,1,(age >= 40 or missing) [50] and home = rent [rent],,age = 39,good",
                "b,bad,1,(age >= 40 or missing) [missing] and home = rent [rent],,age = 39,good",
                "c,good,else,age < 40 [39],,age = 40,bad",
            ],
        )

    def test_columns_go_by_name_or_else_by_the_training_order(self):
        for table in ("HOME;x;Age\nRent;1;40,5\nrent;1;39,5\n", "p,41,rent,good,good\nq,39,rent,good,good\n"):
            self.assertEqual(self.predict(table=table).stdout, "prediction\nbad\ngood\n")

    def test_a_front_needs_a_size(self):
        members = [rule_base([], "good"), rule_base(RULES, "good")]
        self.write("front.json", json_text({"format": "rulegen-front", "version": 1, "members": members}))
        self.assertIn("--premises", self.predict(model="front.json", code=2).stderr)
        self.assertEqual(self.predict("--premises", 1, model="front.json").stdout.split()[1:], ["good"] * 4)
        self.assertEqual(self.predict("--premises", 2, model="front.json").stdout, self.predict().stdout)

    def test_a_bad_table_leaves_no_output(self):
        for arguments, table, cause in [
            ([], "age,house\n1,rent\n", "home"),
            ([], "age,home\n1,rent\nold,rent\n2,own\n", "line 3"),
            (["--id", "whom"], TABLE, "--id: there is no column 'whom'"),
        ]:
            done = self.predict(*arguments, table=table, code=2)
            self.assertIn(cause, done.stderr)
            self.assertEqual(done.stdout, "")

    def test_empty_rows_keep_the_output_in_line(self):
        done = self.predict(table="age,home\n,\n50,rent\n\n,\n60,rent\n,\n")
        self.assertEqual(done.stdout.split(), ["prediction", "good", "bad", "good", "bad"])
        self.write("rules.json", json_text(rule_base([([premise("v", "missing")], "gap")], "full")))
        done = self.predict(table='v\n""\n9\n\n1\n\n')
        self.assertEqual(done.stdout.split(), ["prediction", "gap", "full", "full"])
        self.assertIn("skipped 1 blank line;", done.stderr)

    def test_formulas_stay_text(self):
        self.write("rules.json", json_text(rule_base([([premise("=x", ">=", 1)], "=2+2")], "-ve")))
        done = self.predict("--id", "@id", "--explain", table="@id,=x\n+A1,1\n-1,0\n")
        self.assertEqual(
            done.stdout.splitlines()[1:],
            ["'+A1,'=2+2,1,'=x >= 1 [1],,'=x = 0,-ve", "-1,-ve,else,'=x < 1 [0],,'=x = 1,'=2+2"],
        )
        self.assertTrue(done.stdout.startswith("'@id,"))

    def test_predict_keeps_order_in_constant_memory(self):
        self.assertLess(self.peak_kilobytes(600_000), self.peak_kilobytes(100_000) + 8_000)

    def test_evaluate_with_a_column_of_answers(self):
        figures = self.evaluate("--set", "data.answers=said")
        self.assertEqual([figures[key] for key in ("fidelity", "accuracy", "network_accuracy")], [0.75, 0.5, 0.5])
        self.assertEqual([(rule["rows"], rule["precision"]) for rule in figures["per_rule"]], [(2, 1), (2, 0.5)])
        self.assertIn("never predict class 'rare'", figures["warnings"][0])

    def test_labels_that_training_never_saw_are_reported_and_left_out(self):
        table = "age,home,risk\n50,rent,Bad.\n20,rent,good\n20,own,other\n20,own,?\n"
        figures = self.evaluate(table=table)
        self.assertEqual((figures["accuracy"], figures["labelled_rows"], figures["rows"]), (1, 2, 4))
        text = self.rulegen("evaluate", "rules.json", "-", stdin=table).stdout
        self.assertIn("never saw: 'other' (1 row). They are left out; counted as wrong, they make accuracy 66.7%", text)
        self.assertIn("missing in 1 row", text)
        refusal = self.rulegen("evaluate", "rules.json", "-", "--target", "home", stdin=table, code=2)
        self.assertIn("which training never saw", refusal.stderr)

    def test_rules_without_a_list_of_classes_get_no_credit_for_classes_that_they_lack(self):
        self.write("rules.json", json_text(rule_base([], "good")))
        figures = self.evaluate(table="age,risk\n1,good\n2,bad\n3,bad\n4,bad\n")
        self.assertEqual(figures["accuracy"], 0.25)
        self.assertIn("'bad' (3 rows)", figures["warnings"][-1])

    def test_evaluate_without_labels_says_so(self):
        figures = self.evaluate(table="age,home,note\n50,rent,x\n20,rent,y\n")
        self.assertNotIn("accuracy", figures)
        self.assertIn("No label column", figures["warnings"][0])

    def test_a_mistake_in_the_rules_is_placed(self):
        self.write("rules.json", json_text(rule_base(RULES, "good")).replace("or_missing", "or_mising", 1))
        done = self.rulegen("evaluate", "rules.json", "-", stdin=TABLE, code=2)
        self.assertIn('rules.json: line 11, rule 1, premise 1: unknown key "or_mising"', done.stderr)

    def test_evaluate_and_predict_repeat_a_runs_figures(self):
        self.rulegen("run", "--data", TRAIN, "--test", TEST, "--out", "out", *settings(QUICK))
        metrics = json.loads((self.folder / "out/metrics.json").read_text())
        for table in (TEST, self.write("no-header.csv", TEST.read_text().split("\n", 1)[1])):
            done = self.rulegen("evaluate", "out/rules.json", table, "--network", "out/network.onnx", "--json")
            self.assertEqual({key: json.loads(done.stdout)[key] for key in metrics["test"]}, metrics["test"])

        by_rules = csv_rows(self.predict("--explain", model="out/rules.json", table=TRAIN.read_text()).stdout)
        by_network = csv_rows(self.predict(model="out/network.onnx", table=TRAIN.read_text()).stdout)
        pairs = list(zip(by_rules, by_network, strict=True))
        agree = [ours["prediction"] == its["prediction"] for ours, its in pairs if ours["rule"] == by_rules[0]["rule"]]
        self.assertAlmostEqual(float(by_rules[0]["precision"]), sum(agree) / len(agree), places=5)
        for row in by_network:
            self.assertGreaterEqual(float(row["probability_" + row["prediction"]]), 0.5)

    def test_both_models_remember_how_training_spelt_a_missing_cell(self):
        rows = [f"{-999 if i % 3 == 0 else i % 20},{i % 7},{'a' if i % 3 and i % 20 < 10 else 'b'}" for i in range(300)]
        self.write("train.csv", "\n".join(["x,z,y", *rows]))
        self.rulegen("run", "--data", "train.csv", "--out", "out", *settings({"data.missing": -999, **QUICK}))
        for model, header in itertools.product(("out/rules.json", "out/network.onnx"), ("x,z\n", "")):
            lines = self.predict(model=model, table=header + "-999,1\n,1\n2,1\n").stdout.splitlines()
            self.assertEqual(lines[1], lines[2])
            self.assertEqual([line[0] for line in lines[1:]], ["b", "b", "a"])

        rules = [([premise("x", "<", 10)], "a")]
        against_network = ("evaluate", "own.json", "train.csv", "--network", "out/network.onnx", "--json")
        self.write("own.json", json_text(rule_base(rules, "b")))
        self.assertIn("takes '-999' for a missing cell", self.rulegen(*against_network, code=2).stderr)
        self.write("own.json", json_text(rule_base(rules, "b", missing_cells=["-999"])))
        figures = json.loads(self.rulegen(*against_network).stdout)
        self.assertEqual(figures["accuracy"], 1)
        self.assertGreater(figures["network_accuracy"], 0.9)

        self.write("train.csv", "z,y\n1,a\n2,b\n")
        self.assertEqual(self.rulegen(*against_network, code=2).stderr.count("'x'"), 1)

    def test_both_models_remember_the_kind_and_the_decimal_mark(self):
        rows = [
            f"{'-' if i % 3 == 0 else i % 20};{i % 7 + 1}.000,5;{'a' if i % 3 and i % 7 > 2 else 'b'}"
            for i in range(300)
        ]
        self.write("train.csv", "\n".join(["x;z;y", *rows]))
        self.rulegen("run", "--data", "train.csv", "--out", "out", *settings(QUICK))
        for model in ("out/rules.json", "out/network.onnx"):
            done = self.predict(model=model, table="x,z\n-,6.000\n2,6.000\n2,1.000\n")
            self.assertEqual([row["prediction"] for row in csv_rows(done.stdout)], ["b", "a", "b"])
        self.assertIn("double x_x;", self.rulegen("export", "out/rules.json", "--to", "c").stdout)

    def test_a_network_gets_its_own_categories_in_every_command(self):
        def table(name, red, header="k,plan,y\n"):
            cells = itertools.product((red, "blue"), ("N/A", "gold", ""))
            rows = [f"{k},{plan},{'a' if k == red and plan == 'N/A' else 'b'}\n" for k, plan in cells]
            return self.write(name, header + "".join(rows * 50))

        self.rulegen("train", "--data", table("t.csv", "red"), "--out", "net", "--set", "data.verbatim=plan")
        upper, bare = table("upper.csv", "RED"), table("bare.csv", "RED", "")
        self.rulegen("run", "--data", upper, "--network", "net/network.onnx", "--out", "out", *settings(QUICK))
        for model, file in (("out/rules.json", upper), ("net/network.onnx", upper), ("net/network.onnx", bare)):
            rows = csv_rows(self.rulegen("predict", model, file).stdout)
            self.assertEqual("".join(row["prediction"] for row in rows), "abbbbb" * 50)

    def test_a_network_that_predicts_a_number_gives_classes_only_when_asked(self):
        network = SOURCE / "tests/e2e/models/regressor.onnx"
        self.write("t.csv", "a,b,c\n" + "".join(f"{i % 5},{i % 7 - 3},{i % 3}\n" for i in range(50)))

        def predictions(*more):
            return [row["prediction"] for row in csv_rows(self.rulegen("predict", network, "t.csv", *more).stdout)]

        bands = ["below 0" if float(number) < 0 else "0 or more" for number in predictions()]
        self.assertEqual(predictions("--set", "decision.bands=0"), bands)
        self.assertEqual(set(predictions("--set", "network.output=classes")), {"0", "1"})

    @needs_fixtures
    def test_a_network_without_names_is_matched_by_order_and_by_labels(self):
        for name in ("pt_wine_logits_legacy_b1", "sk_cancer_std_relu_str_zipmap", "sk_mixed_onehot_int_column"):
            network, table = (FIXTURES / "networks" / name / file for file in ("model.onnx", "data.csv"))
            quick = settings({**QUICK, "data.test_fraction": 0})
            self.rulegen("run", "--data", table, "--network", network, "--out", name, *quick)
            done = self.rulegen("evaluate", f"{name}/rules.json", table, "--network", network, "--json")
            metrics = json.loads((self.folder / name / "metrics.json").read_text())["train"]
            for figure in ("fidelity", "accuracy", "network_accuracy"):
                self.assertEqual(json.loads(done.stdout)[figure], metrics[figure])
            by_file = self.rulegen("predict", network, table).stdout
            self.assertEqual(self.predict(model=network, table=table.read_text()).stdout, by_file)
