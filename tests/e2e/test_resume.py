"""A run's folder: resuming, repeating, continuing and refusing."""

import signal
import subprocess

from runs import RunTest, read_rows
from support import ENVIRONMENT, WISCONSIN, command

LONG_TRAINING = {"network__epochs": 3000, "network__stop": "epochs"}


class FolderTest(RunTest):
    def test_repeating_a_finished_run_changes_nothing(self):
        first = self.small_run()
        self.write("out/rules.json", "edited by its user")
        before = self.contents()
        again = self.small_run(run__threads=1, run__time_limit="1h")
        self.assertEqual(again.stdout, first.stdout)
        self.assertEqual(self.contents(), before)

    def test_a_deleted_result_is_written_again(self):
        self.small_run()
        front = self.contents()["front.json"]
        (self.folder / "out/front.json").unlink()
        self.small_run()
        self.assertEqual(self.contents()["front.json"], front)

    def test_a_larger_budget_continues_as_if_given_at_once(self):
        self.small_run()
        moved = self.write_rows("moved.csv", read_rows(WISCONSIN))
        self.assertNotIn("Training", self.small_run(data=moved, search__generations=15).stderr)
        self.assertEqual(self.json("out/metrics.json")["resumed_from_generation"], 6)
        self.small_run(out="at-once", search__generations=15)
        self.assert_same_results("out", "at-once")

    def test_a_smaller_budget_keeps_the_work_and_a_true_config(self):
        self.small_run()
        self.small_run(search__generations=2)
        before = self.contents()
        self.assertIn("already finished", self.small_run(search__generations=2).stderr)
        self.assertEqual(self.contents(), before)
        self.rulegen("run", "out/config.yaml", "--out", "rerun")
        self.assert_same_results("out", "rerun")

    def test_another_choice_of_rule_base_reuses_the_search(self):
        self.small_run(rules__tolerance=0)
        sizes = {self.json("out/metrics.json")["premises"]}
        for number, choice in enumerate(({"rules__max_recommended": 2}, {"rules__min_fidelity": 0.01})):
            self.small_run(ranks=2 * number, **choice)
            metrics = self.json("out/metrics.json")
            self.assertEqual((metrics["resumed_from_generation"], metrics["generations"]), (6, 6))
            sizes.add(metrics["premises"])
            self.small_run(out=f"at-once-{number}", **choice)
            self.assert_same_results("out", f"at-once-{number}")
        self.assertEqual(len(sizes), 3)

    def test_new_results_never_replace_edited_rules(self):
        self.small_run()
        rules = self.write("out/rules.json", "// Approved.\n" + (self.folder / "out/rules.json").read_text())
        (self.folder / "out/history.csv").unlink()
        before = self.contents()
        for change in ({}, {"search__generations": 9}, {"rules__tolerance": 0}):
            self.assertIn("rules.json was edited", self.small_run(code=2, **change).stderr)
        self.assertEqual(self.contents(), before)
        rules.rename(self.folder / "out/approved.json")
        self.small_run(search__generations=9)
        self.assertEqual(self.json("out/metrics.json")["resumed_from_generation"], 6)

    def test_another_run_is_refused_with_what_differs(self):
        self.small_run()
        before = self.contents()
        rows = read_rows(WISCONSIN)
        rows[100]["mitoses"] = "9"
        for change, words in (
            (["--seed", 9], "seed was 1 and is now 9"),
            (["--set", "rules.exclude=mitoses"], "rules.exclude was [] and is now [mitoses]"),
            (["--set", "islands.count=3"], "islands.count was 2 and is now 3"),
            (["--data", self.write_rows("other.csv", rows)], "data.file reads as other data"),
            (["--test", WISCONSIN], "data.test was not given"),
            (["--network", "out/network.onnx"], "network.file was not given"),
        ):
            self.assertIn(words, self.small_run(*change, code=2).stderr)
        self.assertIn("seed was 1", self.small_run("--seed", 9, command="train", code=2).stderr)
        self.assertEqual(self.contents(), before)

    def test_overwrite_gives_what_an_empty_folder_would(self):
        self.small_run(search__generations=9)
        self.write("out/notes.txt", "mine")
        self.small_run("--seed", 9, "--overwrite")
        self.small_run("--seed", 9, out="empty")
        self.assert_same_results("out", "empty")
        self.assertEqual(self.contents()["notes.txt"], b"mine")

        self.small_run("--overwrite", command="train")
        self.assertNotIn("rules.json", self.contents())

    def test_overwrite_spares_its_own_input(self):
        self.small_run(command="train")
        network = self.contents()["network.onnx"]
        self.small_run("--network", "out/network.onnx", "--overwrite")
        self.assertEqual(self.contents()["network.onnx"], network)
        table = self.write_rows("history.csv", read_rows(WISCONSIN))
        self.assertIn("would replace this table", self.small_run("--overwrite", data=table, out=".", code=2).stderr)

    def test_overwrite_spares_the_users_own_settings_file(self):
        own = self.write("config.yaml", "# Mine.\nseed: 3\n")
        self.small_run("config.yaml", "--overwrite", out=".")
        self.assertEqual(own.read_text(), "# Mine.\nseed: 3\n")

    def test_overwrite_with_a_mistake_keeps_the_old_results(self):
        self.small_run()
        before = self.contents()
        self.small_run("--overwrite", rules__exclude="typo", code=2)
        self.assertEqual(self.contents(), before)

    def test_foreign_files_are_kept(self):
        self.write("report.html", "my own report")
        self.assertIn("report.html", self.small_run(out=".", code=2).stderr)
        self.assertEqual(self.contents("."), {"report.html": b"my own report"})
        (self.folder / "report.html").rename(self.folder / "notes.html")
        self.small_run(out=".")

    def test_a_mistake_does_not_claim_the_folder(self):
        self.assertIn("mitosis", self.small_run(rules__exclude="mitosis", code=2).stderr)
        self.small_run(rules__exclude="mitoses")


class StopTest(RunTest):
    def stop_after(self, words, arguments):
        """Sends SIGUSR1 once the log has `words`, and returns the rest of the log."""
        with subprocess.Popen(
            command(*arguments),
            cwd=self.folder,
            env=ENVIRONMENT,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as run:
            self.assertTrue(any(words in line for line in run.stderr))
            run.send_signal(signal.SIGUSR1)
            log = run.stderr.read()
        self.assertEqual(run.returncode, 75, log)
        return log

    def test_training_resumes_to_the_same_bytes(self):
        self.assertIn("during training", self.stop_after("Training", self.arguments(**LONG_TRAINING)))
        self.assertIn("rules.grouped", self.small_run(rules__grouped="true", code=2, **LONG_TRAINING).stderr)
        self.assertIn("Training resumes", self.small_run(**LONG_TRAINING).stderr)
        self.small_run(out="at-once", **LONG_TRAINING)
        self.assert_same_results("out", "at-once")

    def test_the_time_limit_ends_an_endless_training(self):
        done = self.small_run(
            network__epochs=100000, network__hidden="256,256", network__stop="epochs", run__time_limit="1s", code=75
        )
        self.assertIn("run.time_limit", done.stderr)

    def test_the_time_limit_ends_the_queries_and_keeps_the_network(self):
        self.small_run(command="train")
        self.assertIn("during the queries", self.small_run(run__time_limit="0.001s", code=75).stderr)
        self.assertNotIn("Training", self.small_run().stderr)
        self.small_run(out="at-once")
        self.assert_same_results("out", "at-once")

    def test_a_stopped_search_leaves_its_best_rules_and_survives_overwrite(self):
        self.stop_after("Searching", self.arguments("--overwrite", search__generations=10**9))
        self.assertTrue(self.json("out/rules.json")["unfinished"])
        self.assertIn("unfinished", (self.folder / "out/rules.txt").read_text().lower())
        reached = self.json("out/metrics.json")["generations"]

        self.small_run("--overwrite", search__generations=reached + 3)
        self.assertEqual(self.json("out/metrics.json")["resumed_from_generation"], reached)
        self.assertFalse(self.json("out/rules.json").get("unfinished"))
        self.small_run(out="at-once", search__generations=reached + 3)
        self.assert_same_results("out", "at-once")
