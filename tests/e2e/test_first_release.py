"""Work that release 0.1.0 began on tables that are now split or read otherwise goes on as it began."""

import shutil
from pathlib import Path

from runs import RunTest, read_rows

RESTORED = (
    "data.group=none",
    "data.ignore=[score, amount]",
    "data.keep=[signup, email, ref]",
    "data.categorical=[signup]",
    "data.numeric=[zip]",
)
LONGER = ("--set", "search.generations=4")
TRAINING = ("run", "job.yaml", "--out", "training", "--set", "network.epochs=4000")


class FirstReleaseTest(RunTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(Path(__file__).parent / "stored/0.1.0/readings", self.folder, dirs_exist_ok=True)

    def network_figures(self, out):
        metrics = self.json(f"{out}/metrics.json")
        return [(metrics[side]["rows"], metrics[side].get("network_accuracy")) for side in ("train", "test")]

    def assert_restored(self, log):
        (line,) = [line for line in log.splitlines() if "Release 0.1.0" in line]
        for setting in RESTORED:
            self.assertIn(setting, line)

    def test_a_run_keeps_its_split_and_inputs_and_writes_them_down(self):
        before = self.network_figures("finished")
        self.assert_restored(self.rulegen("run", "job.yaml", "--out", "finished", *LONGER).stderr)
        self.assertEqual(self.json("finished/metrics.json")["resumed_from_generation"], 2)
        self.assertEqual(self.network_figures("finished"), before)
        for settings in (("job.yaml", *LONGER), ("finished/config.yaml",)):
            self.assertIn("already finished", self.rulegen("run", *settings, "--out", "finished").stderr)

    def test_another_table_or_setting_is_refused_and_changes_nothing(self):
        before = self.contents("finished/checkpoint")["identity.rgc"]
        for change in ("data.ignore=[score, x]", "data.keep=[signup, user_id]", "seed=2", "decision.threshold=0.2"):
            refused = self.rulegen("run", "job.yaml", "--out", "finished", "--set", change, code=2)
            self.assertIn(change.split("=")[0] + " was", refused.stderr)
        self.write("table.csv", (self.folder / "table.csv").read_text().replace("\n41,", "\n42,"))
        self.assertIn("reads as other data", self.rulegen("run", "job.yaml", "--out", "finished", code=2).stderr)
        self.assertEqual(self.contents("finished/checkpoint")["identity.rgc"], before)

    def test_overwrite_has_the_defaults_of_today(self):
        self.rulegen("run", "job.yaml", "--out", "finished")
        self.rulegen("run", "job.yaml", "--out", "finished", "--overwrite")
        self.rulegen("run", "job.yaml", "--out", "fresh")
        self.assert_same_results("finished", "fresh")

    def test_training_that_fits_two_readings_asks_which(self):
        refused = self.rulegen(*TRAINING, code=2).stderr
        for column in ("ref", "user_id"):
            self.assertRegex(refused, rf"--set 'data.keep=\[signup, email, {column}\]'")
        chosen = (*TRAINING, "--set", "data.keep=[signup, email, ref]")
        self.assertIn("Training resumes", self.rulegen(*chosen).stderr)
        self.assertIn("already finished", self.rulegen(*chosen).stderr)

    def test_fractional_answers_stay_classes(self):
        self.assertIn("data.categorical=[score]", self.rulegen("run", "answers.yaml", "--out", "answers").stderr)
        self.assertIn(self.json("answers/rules.json")["else"], ("0.25", "0.75"))

    def test_codes_that_a_network_reads_stay_numbers(self):
        self.assertIn("data.numeric=[code]", self.rulegen("run", "coded.yaml", "--out", "coded", *LONGER).stderr)
        self.assertEqual(self.json("coded/metrics.json")["resumed_from_generation"], 2)

    def test_a_rare_class_gets_no_cut_off(self):
        before = self.predictions("rare/rules.json", "rare.csv")
        self.rulegen("run", "rare.yaml", "--out", "rare", *LONGER)
        self.assertEqual(self.predictions("rare/rules.json", "rare.csv"), before)
        self.rulegen("run", "rare.yaml", "--out", "fresh")
        self.assertGreater(self.predictions("fresh/rules.json", "rare.csv").count("yes"), before.count("yes"))

    def test_a_study_does_its_missing_runs_on_the_same_network(self):
        study = ("compare", "study.yaml", "--out", "study")
        self.assertIn(
            "rules.standalone was false", self.rulegen(*study, "--set", "rules.standalone=true", code=2).stderr
        )
        done = self.rulegen(*study)
        self.assert_restored(done.stderr)
        self.assertIn("1 of 2 runs to do", done.stderr)
        self.assertNotIn("Training", done.stderr)
        self.assertIn("Release 0.1.0 did 1 of the 2 runs", done.stdout)
        self.assertEqual([row["status"] for row in read_rows(self.folder / "study/results.csv")], ["done", "done"])
