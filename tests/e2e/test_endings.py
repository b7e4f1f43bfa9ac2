"""What a run says when a target is missed, memory runs out, or a setting changes nothing."""

import os
import subprocess
import unittest

from jobs import SMALL, JobTest
from support import ENVIRONMENT, RULEGEN, SOURCE, settings

UNREACHABLE = {"rules.min_fidelity": 1, "rules.max_total_premises": 1}


class TargetTest(JobTest):
    def test_a_missed_fidelity_has_its_own_exit_code_each_time(self):
        for ranks in (2, 0, 2):
            done = self.run_small("out", UNREACHABLE, ranks=ranks, code=3)
            self.assertIn("rules.min_fidelity was not reached", done.stderr)
            self.assertEqual(done.stdout, (self.folder / "out/rules.txt").read_text(encoding="utf-8"))
        for _ in range(2):
            self.run_small("out", UNREACHABLE | {"rules.min_fidelity": 0.6})


@unittest.skipIf("ASAN_OPTIONS" in os.environ, "AddressSanitizer cannot start under a limit on memory")
class MemoryTest(JobTest):
    def test_running_out_names_the_stage_and_its_settings_on_any_ranks(self):
        huge = SMALL | {"islands.count": 16384, "search.population": 4096}
        program = [RULEGEN, "run", "--out", "out", *settings(huge)]
        limited = ["bash", "-c", 'ulimit -d 300000 && exec "$@"', "bash", *program]
        for launcher in ([], ["mpirun", "-np", "2"]):
            done = subprocess.run(
                [*launcher, *limited],
                cwd=self.folder,
                env=ENVIRONMENT,
                capture_output=True,
                encoding="utf-8",
                timeout=240,
                check=False,
            )
            self.assertEqual(done.returncode, 1, done.stderr)
            for words in ("out of memory while searching", "search.population", "292 MiB"):
                self.assert_one_message(done.stderr, words)


class NoEffectTest(JobTest):
    def test_a_key_without_effect_is_named_and_changes_nothing(self):
        ignored = {"search.elite": 2, "search.genes": 9, "rules.prem": 3, "network.target_error": 1}
        ignored |= {"search.comprehensibility": 0.5, "rules.maxaccuracy": 0.5, "islands.degree": 4}
        log = self.run_small("given", ignored, ranks=2).stderr
        for key in ignored:
            self.assertEqual(log.count(f"{key} has no effect"), 1, log)
        self.assertNotIn("no effect", self.run_small("plain").stderr)
        self.assertEqual(*((self.folder / out / "front.json").read_bytes() for out in ("given", "plain")))
        self.assertNotIn("no effect", self.rulegen("run", "plain/config.yaml", "--out", "plain").stderr)

    def test_presets_are_silent(self):
        for preset in SOURCE.glob("configs/*.yaml"):
            done = self.rulegen("run", preset, "--data", "absent.csv", code=2)
            self.assertNotIn("no effect", done.stderr)
            self.assertIn("absent.csv", done.stderr)
        for study in SOURCE.glob("configs/studies/*.yaml"):
            self.assertNotIn("no effect", self.rulegen("compare", study, "--dry-run").stderr)
