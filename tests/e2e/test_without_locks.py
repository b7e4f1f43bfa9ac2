"""On a file system that grants every lock, jobs may waste work but damage nothing."""

import subprocess
from pathlib import Path

from jobs import SMALL, JobTest, outcome
from runs import read_rows
from support import ENVIRONMENT, RULEGEN, WISCONSIN, command, settings

GRANTING = {
    "LD_PRELOAD": str(Path(RULEGEN).with_name("grant_locks.so")),
    "ASAN_OPTIONS": "detect_leaks=0:verify_asan_link_order=0",
}
STUDY = f"""
datasets:
  - {{name: wisconsin, file: {WISCONSIN}}}
set: {{sample.queries: 500, search.generations: 4, network.epochs: 20, islands.count: 2, run.threads: 1}}
grid:
  islands.topology: [ring]
seeds: 6
"""


class NoLockTest(JobTest):
    def at_once(self, lines):
        """Each command's exit code and messages."""
        pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        environment = ENVIRONMENT | GRANTING
        jobs = [subprocess.Popen(command(*line), cwd=self.folder, env=environment, **pipes) for line in lines]
        logs = [job.communicate(timeout=240)[1] for job in jobs]
        return [(job.returncode, log) for job, log in zip(jobs, logs, strict=True)]

    def test_the_stand_in_does_grant_a_lock_that_is_held(self):
        holder = self.start_small("out", {"search.generations": 10**9})
        holder.wait_to_say("Searching")
        [(code, log)] = self.at_once([["run", "--out", "out", *settings(SMALL | {"seed": 2})]])
        self.assertEqual(code, 2)
        self.assertIn("holds a different run", log)

    def test_all_tasks_of_a_study_succeed(self):
        self.write("study.yaml", STUDY)
        tasks = len(self.rulegen("compare", "study.yaml", "--dry-run").stdout.splitlines()) - 1
        for code, log in self.at_once([["compare", "study.yaml", "--out", "tasks", "--task", n] for n in range(tasks)]):
            self.assertEqual(code, 0, log)
        self.rulegen("compare", "study.yaml", "--out", "tasks", "--summary")
        self.rulegen("compare", "study.yaml", "--out", "whole")
        results = (read_rows(self.folder / out / "results.csv") for out in ("tasks", "whole"))
        self.assertEqual(*([row["front_quality"] for row in rows] for rows in results))

    def test_copies_of_one_run_leave_a_folder_that_finishes_with_the_right_bytes(self):
        self.at_once([["run", "--out", "out", *settings(SMALL)]] * 4)
        self.run_small("out", {"search.generations": 45})
        self.assertEqual(outcome(self.folder / "out"), self.uninterrupted({"search.generations": 45}))
