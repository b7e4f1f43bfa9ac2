"""Help, mistakes, and a standard output that fails."""

import os
import shutil
import subprocess
import unittest

from runs import RunTest
from support import RULEGEN, SOURCE, WISCONSIN, command

COMMANDS = ("run", "train", "inspect", "predict", "evaluate", "export", "simplify", "config")


class CommandLineTest(RunTest):
    def messages(self, done):
        return [line for line in done.stderr.splitlines() if line.startswith("rulegen: ")]

    def test_version_and_help(self):
        self.assertRegex(self.rulegen("--version").stdout, r"^rulegen \d+\.\d+\.\d+\n$")
        overview = self.rulegen("--help").stdout
        self.assertRegex(overview, r"Exit codes: .* 3 .*rules\.min_fidelity")
        for name in COMMANDS:
            self.assertRegex(overview, rf"\n  {name} ")
            self.assertIn(f"Examples:\n  rulegen {name} ", self.rulegen(name, "--help").stdout)

    def test_each_mistake_gets_one_message_on_one_rank_and_on_four(self):
        self.write("job.yaml", "islands:\n  cuont: 3\n")
        for arguments, words in (
            (["run", "--data", "absent.csv"], "absent.csv"),
            (["run", "job.yaml"], "job.yaml, line 2"),
            (["run", "--dta", WISCONSIN], "--dta"),
            (["train", "--data", WISCONSIN, "--network", "job.yaml"], "job.yaml"),
        ):
            for ranks in (0, 4):
                with self.subTest(arguments=arguments, ranks=ranks):
                    done = self.rulegen(*arguments, ranks=ranks, code=2)
                    self.assertEqual(len(self.messages(done)), 1, done.stderr)
                    self.assertIn(words, self.messages(done)[0])
        self.assertFalse((self.folder / "rulegen-out").exists())

    def test_mistakes_say_what_to_type(self):
        self.write("model.onnx", "")
        (self.folder / "done").mkdir()
        self.write("done/rules.json", "")
        for arguments, words in (
            ([], "give a command"),
            (["predcit"], "did you mean 'predict'"),
            (["rnu"], "did you mean 'run'"),
            (["run"], "--data"),
            (["run", WISCONSIN], f"--data {WISCONSIN}"),
            (["run", "--data", WISCONSIN, "--seed", "-1"], "--seed"),
            (["run", "--data", WISCONSIN, "--set", "seed", "3"], "--set KEY=VALUE without spaces"),
            (["run", "--data", "my", "table.csv"], "in quotes"),
            (["run", "absent.yaml"], "absent.yaml: cannot read"),
            (["--data", WISCONSIN, "run"], "give a command first"),
            (["help"], "there are run, train"),
            (["inspect", WISCONSIN, "--targt=2"], "no option '--targt'; did you mean '--target'?"),
            (["run", "--output", "x"], "did you mean '--out'?"),
            (["export", "rules.json", "--too", "sql"], "did you mean '--to'?"),
            (["predict", "rules.json", WISCONSIN, "--out", "x"], "there are --explain, --fixed, --network, --"),
            (["predict", WISCONSIN, "done/rules.json"], "the first file must be a run's rules.json"),
            (["evaluate", "done", WISCONSIN], "such as done/rules.json"),
            (["run", "--data", WISCONSIN, "--set", "search.generatoins=3"], "did you mean 'search.generations'"),
            (["export", "rules.json", "--to", "sql", "--premises", "few"], "--premises"),
            (["run", "model.onnx"], "--network model.onnx"),
            (["predict", "rules.json"], "TABLE"),
            (["config", "--set", "seed=\x1b[2J"], "'\\x1b[2J' is not a number"),
        ):
            self.assertIn(words, self.rulegen(*arguments, code=2).stderr)

    def test_idle_ranks_are_announced_before_training(self):
        self.assertRegex(self.small_run(ranks=3).stderr, r"(?s)more ranks \(3\) than islands \(2\).*Training")

    def test_config_prints_a_file_that_changes_nothing(self):
        defaults = self.rulegen("config").stdout
        self.assertEqual(self.rulegen("config", self.write("job.yaml", defaults)).stdout, defaults)
        self.assertIn("\nseed: 4\n", self.rulegen("config", "--set", "seed=4", "job.yaml").stdout)

    def test_every_preset_loads(self):
        presets = list(SOURCE.glob("configs/*.yaml"))
        self.assertTrue(presets)
        for preset in presets:
            self.rulegen("config", preset)

    def test_a_failing_standard_output(self):
        def run_into(output, arguments, log=subprocess.PIPE):
            line = command(*arguments)
            return subprocess.run(line, cwd=self.folder, stdout=output, stderr=log, text=True, check=False)

        reader, closed = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, closed)
        self.assertEqual(run_into(closed, self.arguments(), log=closed).returncode, 0)
        for arguments in (["config"], ["predict", "out/rules.json", WISCONSIN, "--explain"], self.arguments()):
            done = run_into(closed, arguments)
            self.assertEqual((done.returncode, self.messages(done)), (0, []))
            with open("/dev/full", "w") as full:
                done = run_into(full, arguments)
            self.assertEqual(done.returncode, 1)
            self.assertIn("standard output: No space left", done.stderr)

    @unittest.skipUnless(shutil.which("qemu-x86_64"), "qemu-user is not installed")
    def test_an_old_cpu_gets_a_message(self):
        cache = os.path.join(os.path.dirname(RULEGEN), "../CMakeCache.txt")
        with open(cache) as file:
            if not {"RULEGEN_ARCH:STRING=x86-64-v3\n", "RULEGEN_SANITIZE:BOOL=OFF\n"} <= set(file):
                self.skipTest("not the default build")
        line = ["qemu-x86_64", "-cpu", "Nehalem", RULEGEN, "--version"]
        done = subprocess.run(line, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 1)
        self.assertIn("this CPU lacks AVX", done.stderr)
