"""Nothing in an output folder is lost: old results, edited results, or the user's own files."""

import shutil
import signal
from pathlib import Path

from jobs import JobTest, Running, outcome, text_of
from runs import RunTest, read_rows
from support import WISCONSIN, command

RESULTS = ("rules.txt", "rules.json", "front.json", "metrics.json", "history.csv", "report.html", "network.onnx")
STORED = Path(__file__).parent / "stored/0.1.0"
FOR_EVER = {"search__generations": 10**9}


class FolderTest(RunTest):
    def start(self, *more, ranks=0, **keys):
        job = Running(command(*self.arguments(*more, **keys), ranks=ranks), self.folder, self.folder / "log")
        self.addCleanup(job.kill)
        job.wait_to_say("Searching")
        return job

    def stop(self, job):
        job.process.send_signal(signal.SIGUSR1)
        self.assertEqual(job.wait(), 75, text_of(job.log))

    def edit(self, name):
        path = self.folder / "out" / name
        path.write_bytes(path.read_bytes() + b"\n# Approved.\n")
        return path.read_bytes()


class OverwriteTest(FolderTest):
    def test_a_late_refusal_leaves_the_folder_as_it_was(self):
        self.small_run()
        before = self.contents()
        table = self.write_rows("said.csv", [row | {"said": "yes"} for row in read_rows(WISCONSIN)])
        self.small_run("--overwrite", data=table, data__answers="said", data__target="diagnosis", code=2)
        self.small_run("--overwrite", network__model="perceptron", network__hidden=4, code=2)
        self.assertEqual(self.contents(), before)
        self.assertFalse((self.folder / "out/overwrite-pending").exists())

    def test_old_results_outlive_a_kill_and_a_stop_and_go_when_new_ones_are_ready(self):
        first = self.small_run()
        before = self.contents()
        self.start("--overwrite", "--seed", 9, **FOR_EVER).kill()
        job = self.start("--overwrite", "--seed", 9, ranks=2, **FOR_EVER)
        self.stop(job)
        self.assertNotIn("Training", text_of(job.log))
        self.assertIn("still those of the earlier run", text_of(job.log).split("Searching")[1])
        self.assertEqual({name: self.contents()[name] for name in before}, before)
        self.assertEqual(self.small_run().stdout, first.stdout)
        self.assertTrue(self.json("out/overwrite-pending/rules.json")["unfinished"])

        reached = self.json("out/overwrite-pending/metrics.json")["generations"]
        self.small_run("--overwrite", "--seed", 9, ranks=2, search__generations=reached + 2)
        self.assertEqual(self.json("out/metrics.json")["resumed_from_generation"], reached)
        self.small_run("--seed", 9, search__generations=reached + 4)
        self.assertEqual(self.json("out/metrics.json")["resumed_from_generation"], reached + 2)
        self.small_run("--seed", 9, out="empty", search__generations=reached + 4)
        self.assert_same_results("out", "empty")
        self.assertEqual(*({path.name for path in (self.folder / out).iterdir()} for out in ("out", "empty")))

    def test_overwrite_sets_edited_results_aside(self):
        self.small_run()
        for kept in ("kept", "kept-2"):
            edited = self.edit("front.json")
            self.assertIn(f"Moved to out/{kept}", self.small_run("--overwrite").stderr)
            self.assertEqual(self.contents(f"out/{kept}"), {"front.json": edited})


class EditTest(FolderTest):
    def test_any_edited_result_of_a_finished_or_a_stopped_run_is_refused(self):
        self.stop(self.start(**FOR_EVER))
        for _ in ("stopped", "finished"):
            for name in RESULTS:
                sound = self.contents()[name]
                self.edit(name)
                before = self.contents()
                self.assertIn(f"{name} was edited", self.small_run(code=2, **FOR_EVER).stderr)
                self.assertEqual(self.contents(), before)
                (self.folder / "out" / name).write_bytes(sound)
            self.small_run()
        self.assertFalse((self.folder / "out/kept").exists())

    def test_a_file_that_appears_during_the_search_is_set_aside(self):
        job = self.start(**FOR_EVER)
        self.write("out/report.html", "mine")
        self.stop(job)
        self.assertEqual(self.contents("out/kept"), {"report.html": b"mine"})

    def test_the_users_config_stays_in_place_though_it_is_not_given(self):
        self.small_run()
        edited = self.edit("config.yaml")
        for more in (["--set", "search.generations=9"], ["--overwrite", "--seed", 9]):
            self.assertIn("config.yaml is left as it is", self.small_run(*more).stderr)
            self.assertEqual(self.contents()["config.yaml"], edited)
        self.rulegen("run", "out/config.resolved.yaml", "--out", "again")
        self.assert_same_results("out", "again")

    def test_results_of_the_first_release_are_set_aside_since_none_is_on_record(self):
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True)
        front = self.write("run/front.json", "edited").read_bytes()
        self.rulegen("run", "run/config.yaml", "--out", "run", "--set", "search.generations=14")
        self.assertEqual(self.contents("run/kept")["front.json"], front)

    def test_a_study_sets_an_edited_result_aside(self):
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True)
        summary = ("compare", "study.yaml", "--out", "study", "--summary")
        self.rulegen(*summary)
        self.write("study/summary.csv", "mine")
        self.rulegen(*summary)
        self.assertEqual(self.contents("study/kept"), {"summary.csv": b"mine"})


class ForeignCheckpointTest(JobTest):
    def test_files_of_another_generation_or_run_are_not_loaded(self):
        for generations in (10, 20):
            self.run_small("own", {"search.generations": generations})
        self.run_small("other", {"search.generations": 20, "seed": 2})
        budget = {"search.generations": 25}
        expected = self.uninterrupted(budget)
        shard, manifest = "islands-20.0-7.rgc", "islands-20.manifest.rgc"
        cases = [
            {shard: "own/checkpoint/islands-10.0-7.rgc"},
            {shard: f"other/checkpoint/{shard}"},
            {name: f"other/checkpoint/{name}" for name in (shard, manifest)},
            {name: f"other/checkpoint/{name}" for name in ("answers.rgc", "network.rgc")},
        ]
        for number, copies in enumerate(cases):
            with self.subTest(copies):
                out = shutil.copytree(self.folder / "own", self.folder / f"out-{number}")
                for name, source in copies.items():
                    shutil.copy(self.folder / source, out / "checkpoint" / name)
                self.assertRegex(self.run_small(out, budget).stderr, "another (generation or )?run")
                self.assertEqual(outcome(out), expected)
