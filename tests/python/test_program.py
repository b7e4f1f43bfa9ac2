"""The package and the program give the same rules, and read each other's folders."""

import contextlib
import io
import json
import re
import subprocess
import sys

import numpy as np
import pandas as pd
from loans import QUICK, loans, quick, risk
from support import SOURCE, ProgramTest, settings

import rulegen
from rulegen import RuleClassifier, RuleRegressor

X = loans().assign(name=[f"Person {i}" for i in range(400)], member=lambda frame: frame["debt"] % 2 < 1)
X.loc[::17, "debt"] = np.nan
Y = pd.Series(risk(X), name="risk")


class SameRulesTest(ProgramTest):
    def assert_same(self, one, other):
        for name in ("rules.json", "front.json", "history.csv"):
            self.assertEqual((self.folder / one / name).read_text(), (self.folder / other / name).read_text(), name)

    def run_program(self, out, *arguments):
        self.rulegen("run", "--data", "table.csv", "--out", out, *settings(QUICK), *arguments)

    def test_own_network_then_onnx_then_three_ranks(self):
        weights = X["income"] % 3 + 1.0
        X.assign(risk=Y, sample_weight=weights).to_csv(self.folder / "table.csv", index=False)
        self.run_program("trained", "--set", "data.weights=sample_weight")
        quick(RuleClassifier).fit(X, Y, weights).save(self.folder / "ours")
        self.assert_same("ours", "trained")

        self.run_program("imported", "--set", "data.weights=sample_weight", "--network", "trained/network.onnx")
        rules = quick(RuleClassifier, self.folder / "trained/network.onnx").fit(X, Y, weights)
        rules.save(self.folder / "onnx")
        self.assert_same("onnx", "imported")
        figures = self.rulegen("evaluate", "onnx/rules.json", "table.csv", "--network", "onnx/network.onnx", "--json")
        self.assertEqual(rules.evaluate(X, Y, weights)["fidelity"], json.loads(figures.stdout)["fidelity"])

        self.rulegen("run", rules.prepare(self.folder / "cluster", X, Y, weights), ranks=3)
        self.assert_same("cluster", "imported")
        self.assertEqual(rulegen.load(self.folder / "onnx").evaluate(X, Y, weights), rules.evaluate(X, Y, weights))
        predicted = self.rulegen("predict", "cluster/rules.json", "table.csv").stdout.split()[1:]
        self.assertEqual(list(rulegen.load(self.folder / "cluster").predict(X)), predicted)

    def test_a_prepared_function_is_searched_wherever_the_folder_moves(self):
        rules = quick(RuleRegressor, lambda rows: rows["income"] * (rows["home"] == "own"))
        rules.fit(X).save(self.folder / "here")
        rules.prepare(self.folder / "before", X)
        self.assertNotIn(b"Person", (self.folder / "before/answers.prepared").read_bytes())
        self.rulegen("run", "before/job.yaml", "--set", "search.generations=10")
        (self.folder / "before").rename(self.folder / "there")
        self.rulegen("run", "there/job.yaml")
        self.assert_same("there", "here")
        self.assertIn("already finished", self.rulegen("run", "there/job.yaml").stderr)
        np.testing.assert_array_equal(rulegen.load(self.folder / "there").predict(X), rules.predict(X))

    def test_a_prepared_run_refuses_what_it_cannot_do(self):
        job = quick(RuleClassifier, risk).prepare(self.folder / "run", X)
        self.assertIn("prepare the run again", self.rulegen("run", job, "--threshold", 0.1, code=2).stderr)
        stored = job.with_name("answers.prepared")
        whole = stored.read_bytes()
        for changed, message in ((whole[:-9], "damaged"), (whole.replace(b"prepared 1", b"prepared 2"), "newer")):
            stored.write_bytes(changed)
            self.assertIn(message, self.rulegen("run", job, code=2).stderr)

    def test_saving_replaces_nothing_unasked(self):
        rules = quick(RuleClassifier, lambda rows: (risk(rows) == "bad").astype(int)).fit(X)
        rules.save(self.folder)
        rules.save(self.folder)
        np.testing.assert_array_equal(rulegen.load(self.folder).predict(X), rules.predict(X), strict=True)
        with self.assertRaisesRegex(FileExistsError, "rules.json"):
            rules.member(1).save(self.folder)
        rules.member(1).save(self.folder, overwrite=True)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"rules.json", "rules.txt", "front.json"})

    def test_importing_loads_no_mpi(self):
        script = "import rulegen; print(open('/proc/self/maps').read())"
        loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
        self.assertIn("_core", loaded)
        self.assertNotRegex(loaded, "libmpi|libboost_mpi")

    def test_the_code_of_the_readme_and_the_manual_runs(self):
        (self.folder / "configs").symlink_to(SOURCE / "configs")
        for page in ("README.md", "docs/python.md"):
            names = {}
            for language, code in re.findall(r"(?ms)^```(python|console)\n(.*?)^```$", (SOURCE / page).read_text()):
                if language == "console":
                    self.rulegen(*code.split("rulegen ", 1)[1].split())
                    continue
                with contextlib.chdir(self.folder), contextlib.redirect_stdout(io.StringIO()):
                    exec(code, names)
        self.assertGreater(names["found"].score(names["X"], names["y"]), 0.9)
