"""Signals, time limits, kills, damage and failed writes cost no work and change no result."""

import os
import random
import shutil
import signal
import time
from contextlib import suppress

from jobs import ENDLESS, SAVE_OFTEN, JobTest, last_saved, metrics, outcome, text_of


class StopTest(JobTest):
    def assert_resumes(self, out, ranks):
        """From an endless search that was stopped."""
        reached = metrics(self.folder / out)["generations"]
        self.assertIn("unfinished", (self.folder / out / "rules.txt").read_text(encoding="utf-8").lower())
        budget = {"search.generations": reached + 12}
        self.assertNotIn("Training", self.run_small(out, budget, ranks=ranks).stderr)
        self.assertEqual(metrics(self.folder / out)["resumed_from_generation"], reached)
        self.assertEqual(outcome(self.folder / out), self.uninterrupted(budget))

    def test_each_signal_stops_with_a_checkpoint_and_the_rules_so_far(self):
        for stop in (signal.SIGUSR1, signal.SIGTERM, signal.SIGINT):
            with self.subTest(stop.name):
                job = self.start_small(stop.name, ENDLESS)
                job.wait_to_say("Searching")
                job.process.send_signal(stop)
                self.assertEqual(job.wait(), 75)
                self.assertIn(f"Stopped by {stop.name}", text_of(job.log))
                self.assert_resumes(stop.name, ranks=0)

    def test_a_signal_to_mpirun_or_to_one_rank_stops_all(self):
        for out, target in (("launcher", lambda job: job.process.pid), ("rank", lambda job: job.ranks()[-1])):
            with self.subTest(out):
                job = self.start_small(out, ENDLESS, ranks=3)
                job.wait_to_say("Searching")
                os.kill(target(job), signal.SIGUSR1)
                self.assertEqual(job.wait(), 75, text_of(job.log))
                self.assert_resumes(out, ranks=2)

    def test_the_time_limit_stops_the_search(self):
        self.run_small("out", {"search.generations": 1})
        self.run_small("out", ENDLESS | {"run.time_limit": "0.5s"}, ranks=2, code=75)
        self.assert_resumes("out", ranks=0)

    def test_the_time_limit_stops_the_training(self):
        long = {"network.hidden": 128, "network.epochs": 200, "network.stop": "epochs"}
        stopped = self.run_small("out", long | {"run.time_limit": "1ms"}, ranks=2, code=75)
        self.assertIn("Stopped by run.time_limit during training", stopped.stderr)
        self.assertIn("Training resumes", self.run_small("out", long).stderr)
        self.assertEqual(outcome(self.folder / "out"), self.uninterrupted(long))


class KillTest(JobTest):
    def test_a_rank_killed_at_20_moments_resumes_on_other_ranks(self):
        changes = SAVE_OFTEN | {"search.generations": 600, "islands.interval": 7}
        expected = self.uninterrupted(changes)
        chance = random.Random(20)
        resumed_from = set()
        for moment in range(20):
            before, after = chance.sample((2, 3, 4), 2) if moment % 2 else (2, 0)
            event = chance.choice([("Read ", 1), ("Network", 1), ("Searching", 1), *[("Saved", 1), ("Saved", 2)] * 2])
            with self.subTest(moment=moment, event=event, before=before, after=after):
                out = f"out-{moment}"
                job = self.start_small(out, changes, ranks=before)
                job.wait_to_say(*event)
                time.sleep(chance.uniform(0, 0.04))
                saved = last_saved(job.log)
                victim = chance.randrange(before)
                with suppress(IndexError, ProcessLookupError):  # On a busy machine the job may have won the race.
                    os.kill(job.ranks()[victim], signal.SIGKILL)
                killed = job.wait() != 0
                self.run_small(out, changes, ranks=after)
                self.assertEqual(outcome(self.folder / out), expected)
                if killed:
                    resumed_from.add(metrics(self.folder / out)["resumed_from_generation"])
                    self.assertGreaterEqual(metrics(self.folder / out)["resumed_from_generation"], saved)
        self.assertGreaterEqual(len(resumed_from), 3)

    def test_a_second_job_on_the_folder_is_refused_until_the_first_is_killed(self):
        first = self.start_small("out", ENDLESS)
        first.wait_to_say("Searching")
        first.process.send_signal(signal.SIGSTOP)
        self.assert_one_message(self.run_small("out", ranks=2, code=2).stderr, "another job is using this folder")
        first.kill()
        self.run_small("out")


class DamageTest(JobTest):
    def test_no_damaged_file_loads_and_the_result_stays(self):
        for generations in (10, 20):
            self.run_small("sound", {"search.generations": generations}, ranks=2)
        expected = self.uninterrupted({"search.generations": 25})
        chance = random.Random(6)
        names = sorted(path.name for path in (self.folder / "sound/checkpoint").iterdir())
        self.assertIn("islands-20.2-5.rgc", names)
        for index, name in enumerate(names):
            with self.subTest(name):
                out = shutil.copytree(self.folder / "sound", self.folder / f"out-{index}")
                content = bytearray((out / "checkpoint" / name).read_bytes())
                place = chance.randrange(len(content))
                content[place] ^= 1 << chance.randrange(8)
                (out / "checkpoint" / name).write_bytes(content[:place] if index % 2 else content)
                done = self.run_small(out, {"search.generations": 25})
                self.assertNotIn("Training", done.stderr)
                self.assertEqual(metrics(out)["resumed_from_generation"], 10 if name.startswith("islands-20") else 20)
                self.assertEqual(outcome(out), expected)

    def test_a_failed_write_ends_the_job_with_one_message_and_loses_nothing(self):
        self.run_small("out", {"search.generations": 10})
        before = outcome(self.folder / "out")
        in_the_way = self.folder / "out/checkpoint/islands-40.2-5.rgc"
        in_the_way.mkdir()
        self.assert_one_message(self.run_small("out", ranks=2, code=1).stderr, "cannot write it")
        in_the_way.rmdir()
        self.assertEqual(outcome(self.folder / "out"), before)
        self.run_small("out", ranks=2)
        self.assertEqual(metrics(self.folder / "out")["resumed_from_generation"], 10)
