"""Public tables as they were published, and networks as their frameworks export them."""

import csv
import re

from runs import RunTest, classify, read_rows, share_equal
from support import FIXTURES, needs_fixtures


def published_tables():
    with open(FIXTURES / "tables/SOURCES.tsv", newline="", encoding="utf-8") as file:
        return [entry for entry in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if entry["rows"]]


def target_of(entry):
    """From a description such as 'column 2: M/B' or 'Survived (column 2)'."""
    return re.match(r"(?:column )?([\w-]+)", entry["target"])[1]


@needs_fixtures
class PublicFilesTest(RunTest):
    def test_every_table_runs_or_is_refused_for_a_true_reason(self):
        for number, entry in enumerate(published_tables()):
            keys = {"data": FIXTURES / "tables" / entry["file"], "out": str(number), "network__epochs": 30}
            if int(entry["rows"]) < 1000:
                del keys["network__epochs"]
            if entry["encoding"] != "ascii":
                keys["data__encoding"] = entry["encoding"]
            with self.subTest(entry["file"]):
                if "REGRESSION" in entry["what is awkward"]:
                    self.assertIn("a number in", self.small_run(**keys).stderr)
                    continue
                log = self.small_run("--target", target_of(entry), **keys).stderr
                unlabelled = sum(map(int, re.findall(r"(\d+) rows with no label", log)))
                metrics = self.json(f"{number}/metrics.json")
                self.assertEqual(metrics["train"]["rows"] + metrics["test"]["rows"] + unlabelled, int(entry["rows"]))

    def test_test_labels_with_a_final_dot_are_not_scored_as_wrong(self):
        tables = FIXTURES / "tables"
        self.small_run("--test", tables / "adult.test", data=tables / "adult.data", network__epochs=3)
        test = self.json("out/metrics.json")["test"]
        self.assertEqual(test["rows"], 16281)
        self.assertGreater(test["network_accuracy"], 0.83)

    def test_every_network_is_explained_or_refused(self):
        refusals = {
            "refuse_pt_conv1d": "Conv",
            "pt_wine_external_scaler_dynamo": "scaling",
        }
        for folder in sorted(path for path in (FIXTURES / "networks").iterdir() if path.is_dir()):
            with self.subTest(folder.name):
                network = ["--network", folder / "model.onnx"]
                keys = {"data": folder / "data.csv", "out": folder.name, "data__test_fraction": 0}
                if folder.name in refusals:
                    self.assertIn(refusals[folder.name], self.small_run(*network, code=2, **keys).stderr)
                    continue
                if folder.name == "pt_wine_named_classes_legacy":
                    self.assertIn("network.classes", self.small_run(*network, code=2, **keys).stderr)
                    keys["network__classes"] = ",".join(self.json(folder / "info.json")["classes"])
                self.small_run(*network, **keys)
                self.check_against_expected(folder)

    def check_against_expected(self, folder):
        rows, expected = read_rows(folder / "data.csv"), [row["label"] for row in read_rows(folder / "expected.csv")]
        base, train = self.json(f"{folder.name}/rules.json"), self.json(f"{folder.name}/metrics.json")["train"]
        fidelity = share_equal([classify(base, row) for row in rows], expected)
        self.assertAlmostEqual(train["fidelity"], fidelity, delta=0.005)
        self.assertAlmostEqual(
            train["network_accuracy"], share_equal(expected, [r["class"] for r in rows]), delta=0.005
        )
        self.assertGreater(
            share_equal(self.predictions(f"{folder.name}/network.onnx", folder / "data.csv"), expected), 0.995
        )
