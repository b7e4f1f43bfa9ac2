"""An imported model is explained as what it is, or refused."""

import json

from support import SOURCE, ProgramTest

MODELS = SOURCE / "tests/e2e/models"


class ImportedModels(ProgramTest):
    def explain(self, table, model, *more, code=0):
        return self.rulegen(
            "run", "--data", MODELS / table, "--network", MODELS / model, "--out", "out", *more, code=code
        )

    def test_predict_gives_the_labels_of_one_vs_rest(self):
        for name in ("one-vs-rest", "one-vs-rest-svm"):
            lines = self.rulegen("predict", MODELS / f"{name}.onnx", MODELS / "abc.csv").stdout.splitlines()
            expected = (MODELS / f"{name}.expected.csv").read_text().splitlines()
            self.assertEqual([line.split(",")[0] for line in lines], expected)

    def test_a_multi_label_network_is_refused(self):
        self.assertIn("multi-label", self.explain("abc.csv", "multilabel.onnx", code=2).stderr)

    def test_a_regressor_gives_no_classes(self):
        self.explain("abc.csv", "regressor.onnx")
        self.assertNotIsInstance(json.loads((self.folder / "out/rules.json").read_text())["else"], str)

    def test_an_encoded_integer_is_a_category(self):
        self.explain("coded.csv", "coded.onnx")
        rules = json.loads((self.folder / "out/rules.json").read_text())["rules"]
        self.assertEqual(len(rules), 1)
        code, x = sorted(rules[0]["if"], key=lambda premise: premise["column"])
        self.assertEqual((code["op"], code["values"], x["op"]), ("in", ["20"], ">="))
        self.assertAlmostEqual(x["value"], 5.18, delta=0.1)  # Where ONNX Runtime changes its answer.
