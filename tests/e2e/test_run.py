"""What a run leaves, and the models that it can explain."""

from runs import RunTest, classify, read_rows, share_equal
from support import SOURCE, WISCONSIN

TRAIN = SOURCE / "configs/data/wisconsin-paper-train.csv"
TEST = SOURCE / "configs/data/wisconsin-paper-test.csv"


def without(column, rows):
    return [{key: value for key, value in row.items() if key != column} for row in rows]


class ResultsTest(RunTest):
    def test_the_figures_are_those_of_the_files(self):
        done = self.small_run("--test", TEST, data=TRAIN)
        self.assertEqual(
            {path.name for path in (self.folder / "out").iterdir()},
            {"rules.txt", "rules.json", "front.json", "network.onnx", "metrics.json", "history.csv"}
            | {"config.yaml", "report.html", "learning_curve.csv", "checkpoint"},
        )
        self.assertEqual(done.stdout, (self.folder / "out/rules.txt").read_text())
        self.assertRegex(done.stderr, r"Time: reading .* network .* search .* files")

        base, metrics = self.json("out/rules.json"), self.json("out/metrics.json")
        self.assertEqual((metrics["rules"], metrics["resumed_from_generation"]), (len(base["rules"]), 0))
        self.assertEqual(metrics["premises"], sum(len(rule["if"]) for rule in base["rules"]))
        self.assertEqual(self.json("out/front.json")["members"][0]["rules"], [])
        for side, table in (("train", TRAIN), ("test", TEST)):
            rows = read_rows(table)
            labels, answers = [row["diagnosis"] for row in rows], self.predictions("out/network.onnx", table)
            classes = [classify(base, row) for row in rows]
            self.assertAlmostEqual(metrics[side]["fidelity"], share_equal(classes, answers), 5)
            self.assertAlmostEqual(metrics[side]["accuracy"], share_equal(classes, labels), 5)
            self.assertAlmostEqual(metrics[side]["network_accuracy"], share_equal(answers, labels), 5)
            self.assertGreater(metrics[side]["fidelity"], 0.9)

        history = read_rows(self.folder / "out/history.csv")
        self.assertEqual([(r["generation"], r["island"]) for r in history[-2:]], [("6", "0"), ("6", "1")])
        self.assertNotIn(str(SOURCE), (self.folder / "out/report.html").read_text())

    def test_test_rows_steer_nothing(self):
        self.small_run("--test", TEST, data=TRAIN, out="with")
        self.small_run(data=TRAIN, out="without", data__test_fraction=0)
        self.assert_same_results("with", "without")

    def test_config_yaml_reruns_the_run_from_anywhere(self):
        self.write_rows("table.csv", read_rows(WISCONSIN))
        self.small_run("--seed", 5, data="table.csv", rules__exclude="mitoses,cell_size", islands__count="auto")
        self.rulegen("run", "out/config.yaml")
        self.assert_same_results("out", "rulegen-out")
        self.assertNotIn("count: auto", (self.folder / "out/config.yaml").read_text())
        self.assertNotIn('"column": "cell_size"', (self.folder / "out/front.json").read_text())

    def test_the_seed_matters(self):
        self.small_run("--seed", 1, out="one")
        self.small_run("--seed", 2, out="two")
        self.assertNotEqual(self.contents("one")["network.onnx"], self.contents("two")["network.onnx"])

    def test_a_label_that_training_never_saw_is_reported(self):
        rows = read_rows(TEST)
        rows[0]["diagnosis"] = "unclear"
        done = self.small_run("--test", self.write_rows("test.csv", rows), data=TRAIN)
        self.assertIn("unclear", done.stderr)
        self.assertEqual(self.json("out/metrics.json")["test"]["rows"], len(rows) - 1)
        for name in ("rules.txt", "report.html", "metrics.json"):
            self.assertRegex(self.contents()[name].decode(), "leaves out 1 row of the test table.*never saw: .*unclear")

    def test_rows_without_a_label_are_reported(self):
        rows = read_rows(WISCONSIN)
        for row in rows[:30]:
            row["diagnosis"] = ""
        self.small_run(data=self.write_rows("gaps.csv", rows))
        self.assertEqual(
            self.json("out/metrics.json")["warnings"],
            ["Every figure leaves out 30 rows of the table, whose class is missing."],
        )

    def test_a_model_that_is_no_better_than_guessing_is_called_so(self):
        rows = [{"x": i % 7, "said": "ab"[i % 7 == 0], "label": "ab"[i % 10 == 0]} for i in range(700)]
        done = self.small_run(data=self.write_rows("rare.csv", rows), data__answers="said", data__test_fraction=0)
        self.assertIn("accuracy, 78.6%, is not clearly above the 90.0% of always answering 'a'", done.stdout)


class OwnModelTest(RunTest):
    def test_train_leaves_a_network_that_a_run_starts_from(self):
        done = self.rulegen("train", "--data", TRAIN, "--test", TEST, "--out", "out")
        right = share_equal(self.predictions("out/network.onnx", TEST), [row["diagnosis"] for row in read_rows(TEST)])
        metrics = self.json("out/metrics.json")
        self.assertAlmostEqual(metrics["test"]["network_accuracy"], right)
        self.assertIn(f"Accuracy on test rows: {100 * right:.1f}%", done.stdout)
        self.assertEqual(len(read_rows(self.folder / "out/learning_curve.csv")), metrics["epochs"])
        self.assertNotIn("rules.json", self.contents())

        self.assertNotIn("Training", self.small_run("--test", TEST, data=TRAIN).stderr)
        self.small_run("--test", TEST, data=TRAIN, out="at-once")
        self.assert_same_results("out", "at-once")

        before = self.contents()
        self.rulegen("train", "--data", TRAIN, "--test", TEST, "--out", "out")
        self.assertEqual(self.contents(), before)

    def test_a_table_without_labels_gets_fidelity_and_no_accuracy(self):
        self.small_run(command="train", out="trained")
        table = self.write_rows("unlabelled.csv", without("diagnosis", read_rows(WISCONSIN)))
        self.small_run("--network", "trained/network.onnx", data=table)
        metrics = self.json("out/metrics.json")
        self.assertGreater(metrics["test"]["fidelity"], 0.9)
        self.assertIsNone(metrics["test"].get("accuracy"))
        self.assertEqual(self.predictions("out/network.onnx", table), self.predictions("trained/network.onnx", table))

    def test_labels_are_matched_to_the_networks_classes_by_name(self):
        self.small_run(command="train", out="trained")
        rows = read_rows(WISCONSIN)
        for row in rows[:5]:
            row["diagnosis"] = "atypical"  # Sorts first, so the table numbers its classes unlike the network.
        table = self.write_rows("three.csv", rows)
        self.small_run("--network", "trained/network.onnx", data=table, data__test_fraction=0)
        right = share_equal(self.predictions("trained/network.onnx", table), [row["diagnosis"] for row in rows])
        self.assertAlmostEqual(self.json("out/metrics.json")["train"]["network_accuracy"], right)

    def test_rules_do_not_use_a_column_that_the_network_lacks(self):
        self.small_run(command="train", out="trained")
        rows = [{"leak": "ab"[row["diagnosis"] == "benign"], **row} for row in read_rows(WISCONSIN)]
        done = self.small_run("--network", "trained/network.onnx", data=self.write_rows("wider.csv", rows))
        self.assertIn("leak", done.stderr)
        self.assertNotIn('"column": "leak"', (self.folder / "out/front.json").read_text())

    def test_a_column_of_answers_is_explained_in_place_of_the_labels(self):
        rows = read_rows(WISCONSIN)
        said = ["malignant" if int(row["clump_thickness"]) >= 7 else "benign" for row in rows]
        table = self.write_rows("said.csv", [{"said": answer, **row} for answer, row in zip(said, rows, strict=True)])
        self.small_run(data=table, data__answers="said", data__test_fraction=0)
        metrics, base = self.json("out/metrics.json"), self.json("out/rules.json")
        self.assertEqual([classify(base, row) for row in rows], said)
        self.assertEqual(metrics["premises"], 1)
        self.assertAlmostEqual(metrics["train"]["accuracy"], share_equal(said, [row["diagnosis"] for row in rows]), 5)
        self.assertNotIn("network.onnx", self.contents())
        self.assertIn(b"cannot be asked about new rows", self.contents()["report.html"])

    def test_a_model_with_one_answer_is_refused(self):
        table = self.write_rows("said.csv", [{"said": "benign", **row} for row in read_rows(WISCONSIN)])
        self.assertIn(
            "benign", self.small_run("--target", "diagnosis", data=table, data__answers="said", code=2).stderr
        )
