"""The presets of the published method."""

from statistics import median

from runs import RunTest, classify, read_rows, share_equal
from support import SOURCE

PAPER = SOURCE / "configs/paper.yaml"
ISLANDS = SOURCE / "configs/paper-islands.yaml"


class PaperTest(RunTest):
    def test_the_medians_of_ten_seeds(self):
        table = SOURCE / "configs/data/wisconsin-paper-test.csv"
        rows = read_rows(table)
        labels = [row["diagnosis"] for row in rows]
        networks, rule_bases = [], []
        for seed in range(1, 11):
            self.rulegen("run", PAPER, "--seed", seed, "--out", seed)
            base = self.json(f"{seed}/rules.json")
            networks.append(share_equal(self.predictions(f"{seed}/network.onnx", table), labels))
            rule_bases.append(share_equal([classify(base, row) for row in rows], labels))
        self.assertGreaterEqual(median(networks), 0.965)
        self.assertGreaterEqual(median(rule_bases), 0.90)

    def test_the_archipelago_differs_only_in_its_islands(self):
        def outside_islands(preset):
            return [
                part for part in self.rulegen("config", preset).stdout.split("\n\n") if not part.startswith("islands:")
            ]

        self.assertEqual(outside_islands(ISLANDS), outside_islands(PAPER))

    def test_the_probe_gives_the_same_rules_on_other_ranks(self):
        for ranks in (0, 2):
            self.rulegen("run", ISLANDS, "--out", ranks, "--set", "search.generations=300", ranks=ranks)
        self.assert_same_results("0", "2")

    def test_genes_spell_the_rules(self):
        text = self.rulegen("run", PAPER, "--out", "out", "--set", "run.show_genes=true").stdout
        columns = list(read_rows(SOURCE / "configs/data/wisconsin-paper-train.csv")[0])[:-1]
        rules = self.json("out/rules.json")["rules"]
        self.assertTrue(rules)
        for rule in rules:
            values = {premise["column"]: "1" if premise["op"] == ">=" else "0" for premise in rule["if"]}
            self.assertIn(" ".join(values.get(column, "-1") for column in columns) + " / " + rule["then"], text)
