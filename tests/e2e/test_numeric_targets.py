"""From a table whose label is an amount to rules that give one."""

import statistics

from runs import RunTest, read_rows
from support import SOURCE

RENTS = SOURCE / "configs/data/rents.csv"


class NumericTargetTest(RunTest):
    def test_a_continuous_target_gives_a_network_and_rules_in_its_own_units(self):
        self.small_run(data=RENTS, search__generations=20)
        rents = [float(row["rent"]) for row in read_rows(RENTS)]
        for model, least in (("network.onnx", 0.95), ("rules.json", 0.8)):
            lines = self.rulegen("predict", f"out/{model}", RENTS).stdout.splitlines()[1:]
            misses = [(float(line.split(",")[0]) - rent) ** 2 for line, rent in zip(lines, rents, strict=True)]
            self.assertGreater(1 - statistics.mean(misses) / statistics.pvariance(rents), least, model)

        self.small_run("--network", "out/network.onnx", data=RENTS, out="again", search__generations=20)
        self.assertEqual(self.json("again/rules.json")["rules"], self.json("out/rules.json")["rules"])

    def test_a_rating_is_classes_unless_a_number_is_asked_for(self):
        self.write("t.csv", "x,stars\n" + "".join(f"{i % 50},{1 + i % 50 // 10}\n" for i in range(200)))
        self.assertIn("network.output=number", self.small_run(data="t.csv").stderr)
        self.assertIsInstance(self.json("out/rules.json")["else"], str)
        self.small_run(data="t.csv", out="number", network__output="number")
        self.assertNotIsInstance(self.json("number/rules.json")["else"], str)
