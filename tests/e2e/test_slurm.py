"""The shipped job script on a real SLURM of two nodes."""

import subprocess

from jobs import ENDLESS, SAVE_OFTEN, SMALL, JobTest, last_saved, metrics, outcome, text_of
from slurm_cluster import SlurmTest
from support import SOURCE, wait_for

# Within a job, the mpirun of Open MPI 5 will not use loopback, and these tests use nothing else.
MPIRUN_4 = "(Open MPI) 4." in subprocess.check_output(["mpirun", "--version"], encoding="utf-8")
LAUNCHERS = ("srun", "mpirun") if MPIRUN_4 else ("srun",)


class ScriptTest(SlurmTest, JobTest):
    def configure(self, name, changes):
        self.write(f"{name}.yaml", "".join(f"{key}: {value}\n" for key, value in (SMALL | changes).items()))

    def submit(self, name, changes, launcher, **environment):
        self.configure(name, changes)
        line = ["--nodes=2", "--ntasks=3", SOURCE / "slurm/rulegen.sbatch", f"{name}.yaml", "--out", name]
        job = self.slurm.submit(*line, cwd=self.folder, environment={"RULEGEN_LAUNCHER": launcher, **environment})
        self.addCleanup(self.slurm.run, "scancel", job, check=False)
        return job

    def log(self, job):
        return self.folder / f"rulegen-{job}.out"

    def wait_to_say(self, job, words):
        wait_for(lambda: words in text_of(self.log(job)) or self.slurm.ended(job), words, pause=0.1)
        self.assertIn(words, text_of(self.log(job)))

    def assert_ends(self, job, state, code, restarts):
        facts = self.slurm.wait_until_ended(job)
        ending = facts["JobState"], facts["ExitCode"], facts["Restarts"]
        self.assertEqual(ending, (state, f"{code}:0", str(restarts)), text_of(self.log(job)))

    def assert_finish_alike(self, jobs):
        """The interrupted searches were endless. Each now gets a budget a little past its checkpoint."""
        for job in jobs.values():
            wait_for(lambda job=job: self.slurm.describe(job)["JobState"] == "PENDING", "the requeue", pause=0.25)
        saved = {name: last_saved(self.log(job)) for name, job in jobs.items()}
        budget = {"search.generations": max(saved.values()) + 150}
        for name in jobs:
            self.configure(name, budget)
        self.slurm.run("scontrol", "update", "PartitionName=normal", "State=UP")
        expected = self.uninterrupted(budget)
        for name, job in jobs.items():
            self.assert_ends(job, "COMPLETED", 0, restarts=1)
            self.assertGreaterEqual(metrics(self.folder / name)["resumed_from_generation"], max(saved[name], 1))
            self.assertEqual(outcome(self.folder / name), expected)
            self.assertRegex(text_of(self.log(job)), r"(?s)start 1, on n\[1-2\].* on 3 ranks.*start 2.*Resuming at")

    def start_endless(self, changes, words):
        """A job for each launcher. Once they are under way the partition starts no more, so a requeued job waits."""
        jobs = {launcher: self.submit(launcher, ENDLESS | changes, launcher) for launcher in LAUNCHERS}
        for job in jobs.values():
            self.wait_to_say(job, words)
        self.slurm.run("scontrol", "update", "PartitionName=normal", "State=DOWN")
        self.addCleanup(self.slurm.run, "scontrol", "update", "PartitionName=normal", "State=UP")
        return jobs

    def test_a_warned_job_requeues_itself_and_finishes_with_the_same_bytes(self):
        jobs = self.start_endless({}, "Searching")
        self.slurm.run("scancel", "--batch", "--signal=USR1", *jobs.values())
        self.assert_finish_alike(jobs)

    def test_a_pre_empted_job_finishes_with_the_same_bytes(self):
        jobs = self.start_endless(SAVE_OFTEN, "Saved")
        self.slurm.submit("--partition=urgent", "--nodes=2", "--exclusive", "--wrap=true", cwd=self.folder)
        self.assert_finish_alike(jobs)

    def test_requeues_are_bounded(self):
        job = self.submit("out", ENDLESS | {"run.time_limit": "1ms"}, "srun", RULEGEN_MAX_REQUEUES="1")
        self.assert_ends(job, "FAILED", 75, restarts=1)
        self.assertIn("Submit the same line again", text_of(self.log(job)))

    def test_a_cancelled_job_stays_cancelled(self):
        jobs = self.start_endless({}, "Searching")
        self.slurm.run("scancel", *jobs.values())
        for job in jobs.values():
            facts = self.slurm.wait_until_ended(job)
            self.assertEqual((facts["JobState"], facts["Restarts"]), ("CANCELLED", "0"))
        self.assertGreater(last_saved(self.log(jobs["srun"])), 0, text_of(self.log(jobs["srun"])))

    def test_a_missed_target_is_no_reason_to_requeue(self):
        job = self.submit("out", {"rules.min_fidelity": 1, "rules.max_total_premises": 1}, "srun")
        self.assert_ends(job, "FAILED", 3, restarts=0)
        self.assertTrue((self.folder / "out/rules.json").exists())

    def test_a_failure_is_one_message_and_no_requeue(self):
        cases = [(launcher, {"data.target": "absent"}, "absent") for launcher in LAUNCHERS]
        cases.append(("srun --mpi=none", {}, "3 copies were started that MPI did not connect"))
        jobs = [self.submit(f"out-{index}", changes, launcher) for index, (launcher, changes, _) in enumerate(cases)]
        for job, (_, _, words) in zip(jobs, cases, strict=True):
            self.assert_ends(job, "FAILED", 2, restarts=0)
            self.assert_one_message(text_of(self.log(job)), words)
