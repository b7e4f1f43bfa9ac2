"""What each release stored still opens. Add a folder to stored/ with each release, and never change one."""

import json
import shutil
from pathlib import Path

from runs import RunTest, classify, read_rows, share_equal


class StoredTest(RunTest):
    def releases(self):
        stored = sorted(run.parent for run in (Path(__file__).parent / "stored").glob("*/run"))
        self.assertTrue(stored)
        return [shutil.copytree(release, self.folder / release.name) for release in stored]

    def test_rules_fronts_and_networks_give_their_answers(self):
        for release in self.releases():
            table = release / "table.csv"
            rows = read_rows(table)
            base = self.json(release / "run/rules.json")
            self.assertEqual(self.predictions(release / "run/rules.json", table), [classify(base, r) for r in rows])
            largest = json.loads(
                self.rulegen("export", release / "run/front.json", "--premises", 8, "--to", "json").stdout
            )
            self.assertEqual(largest["else"], self.json(release / "run/front.json")["members"][-1]["else"])
            answers = self.predictions(release / "run/network.onnx", table)
            self.assertGreater(share_equal(answers, [row["churn"] for row in rows]), 0.85)

    def test_a_checkpoint_goes_on_under_its_settings(self):
        for release in self.releases():
            run = release / "run"
            done = self.rulegen("run", run / "config.yaml", "--out", run, "--set", "search.generations=20")
            self.assertNotIn("Training", done.stderr)
            self.assertEqual(self.json(run / "metrics.json")["resumed_from_generation"], 12)

    def test_a_study_keeps_its_finished_runs(self):
        for release in self.releases():
            self.rulegen("compare", release / "study.yaml", "--out", release / "study", "--summary")
            self.assertEqual([row["status"] for row in read_rows(release / "study/results.csv")], ["done", "done"])
