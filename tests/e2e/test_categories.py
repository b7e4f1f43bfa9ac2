"""Categories with a long tail, and categories that are spelt as one-hot groups."""

import json
import random

from support import ProgramTest, settings

QUICK = settings({"search.generations": 20, "sample.queries": 10000, "run.threads": 1})


class CategoryTest(ProgramTest):
    def run_on(self, out, *arguments):
        return self.rulegen("run", "--data", "train.csv", "--out", out, *QUICK, *arguments)

    def columns_tested(self, out):
        rules = json.loads((self.folder / out / "rules.json").read_text())["rules"]
        return {premise["column"] for rule in rules for premise in rule["if"]}


class LongTailTest(CategoryTest):
    def write_jobs(self, name, common, seed=1):
        """Returns the labels, which the commonest job decides."""
        chance = random.Random(seed)
        jobs = [f"job {i}" for i, rows in enumerate(common) for _ in range(rows)]
        jobs += [f"secret {seed} {i}" for i in range(60) for _ in range(1 + i % 9)]
        chance.shuffle(jobs)
        labels = ["bad" if job == "job 0" else "good" for job in jobs]
        lines = [f"{job},{chance.random():.4f},{label}" for job, label in zip(jobs, labels, strict=True)]
        self.write(name, "\n".join(["job,x,y", *lines]))
        return labels

    def assert_names_no_rare_value(self, out, done):
        self.assertNotIn("secret", done.stdout + done.stderr)
        for file in (self.folder / out).iterdir():
            if file.is_file():
                self.assertNotIn(b"secret", file.read_bytes(), file.name)
        self.assertNotIn("(rare values)", (self.folder / out / "rules.json").read_text())

    def test_common_values_are_used_and_rare_ones_never_named(self):
        self.write_jobs("train.csv", [300, 150, 80, 40, 25])
        labels = self.write_jobs("later.csv", [300, 150, 80, 40, 25], seed=2)
        for out, arguments in [("own", []), ("tested", ["--test", "later.csv"])]:
            done = self.run_on(out, *arguments)
            self.assertNotIn("one side of any split", done.stderr)
            self.assert_names_no_rare_value(out, done)
        for model in ["own/rules.json", "own/network.onnx"]:
            done = self.rulegen("predict", model, "later.csv")
            self.assertNotIn("never saw", done.stderr)
            self.assertEqual([line.split(",")[0] for line in done.stdout.splitlines()[1:]], labels)

    def test_rules_for_a_network_that_knows_the_rare_values_do_not_name_them(self):
        self.write_jobs("train.csv", [300, 150, 80, 40, 25])
        self.run_on("kept", "--set", "data.keep=job")
        self.assertIn(b"secret", (self.folder / "kept/network.onnx").read_bytes())
        done = self.run_on("out", "--network", "kept/network.onnx")
        (self.folder / "out/network.onnx").unlink()  # A copy of the given file.
        self.assert_names_no_rare_value("out", done)
        self.assertEqual(self.columns_tested("out"), {"job"})

    def test_names_among_stand_ins_group_the_split(self):
        self.write_jobs("train.csv", [400, 300])
        done = self.run_on("out")
        self.assertIn("rows that share a value of 'job'", done.stderr)
        self.assert_names_no_rare_value("out", done)
        self.assertNotIn("secret", self.rulegen("inspect", "train.csv").stdout)


class OneHotTest(CategoryTest):
    def setUp(self):
        super().setUp()
        self.write_regions("train.csv", ["1,0,0", "0,1,0", "0,0,1"])

    def write_regions(self, name, dummies):
        chance = random.Random(1)
        rows = [(chance.random(), chance.choice(dummies)) for _ in range(600)]
        lines = [f"{x:.4f},{cells},{'bad' if cells == '0,1,0' or x > 0.8 else 'good'}" for x, cells in rows]
        self.write(name, "\n".join(["x,region_a,region_b,region_c,y", *lines]))

    def test_excluding_a_group_or_one_dummy_excludes_all(self):
        for name in ["region", "region_b"]:
            self.run_on(name, "--set", f"rules.exclude={name}")
            self.assertEqual(self.columns_tested(name), {"x"})

    def test_figures_by_group(self):
        self.run_on("out")
        by_group, by_dummy = (
            json.loads(self.rulegen("evaluate", "out/rules.json", "train.csv", "--by", by, "--json").stdout)["groups"]
            for by in ["region", "region_b"]
        )
        self.assertEqual([group["group"] for group in by_group], ["a", "b", "c"])
        self.assertEqual({**by_group[1], "group": "1"}, by_dummy[1])

    def test_a_feed_with_none_or_several_set_is_refused(self):
        self.run_on("out")
        self.assertEqual(self.rulegen("predict", "out/rules.json", "train.csv").stderr, "")
        for dummies in ["0,0,0", "1,1,0"]:
            self.write_regions("broken.csv", [dummies])
            for command in [["predict"], ["predict", "--explain"], ["evaluate"]]:
                done = self.rulegen(*command, "out/rules.json", "broken.csv", code=2)
                self.assertIn("column 'region' has a new category", done.stderr)
        tested_only = self.rulegen("predict", "out/rules.json", "-", stdin="x,region_b\n" + "0.1,0\n" * 50)
        self.assertEqual(tested_only.stderr, "")
