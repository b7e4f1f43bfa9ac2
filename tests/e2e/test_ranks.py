"""Ranks and threads decide where islands run, and nothing else."""

import csv
import subprocess
from pathlib import Path

from jobs import SMALL, JobTest, metrics, outcome
from support import ENVIRONMENT, RULEGEN, command, settings

# Large chromosomes from the start, and islands that compete at the same sizes.
PLAIN_GA = {
    "search.population": 30,
    "search.start": "truth_table",
    "search.survival": "generational",
    "search.selection": "tournament",
    "search.mutation": "position",
    "search.improve": "false",
    "islands.interval": 2,
}


class RanksTest(JobTest):
    def history(self, out, island):
        with (self.folder / out / "history.csv").open(encoding="utf-8") as rows:
            return [row for row in csv.DictReader(rows) if row["island"] == str(island)]

    def test_any_ranks_and_threads_give_the_same_bytes(self):
        expected = self.uninterrupted()
        for ranks, threads in ((0, 2), (1, 1), (2, 1), (2, 2), (3, 1), (9, 1)):
            with self.subTest(ranks=ranks, threads=threads):
                out = f"{ranks}-{threads}"
                done = self.run_small(out, {"run.threads": threads}, ranks=ranks)
                self.assertEqual(outcome(self.folder / out), expected)
                self.assertEqual(done.stdout, (self.folder / out / "rules.txt").read_text(encoding="utf-8"))
                self.assertEqual(done.stderr.count("more ranks (9) than islands (8)"), ranks == 9)
                if ranks > 1:
                    self.assertRegex(done.stderr, rf"waiting, ranks 0 to {ranks - 1}:( [\d.]+%){{{ranks}}}\n")

    def test_256_islands_on_32_ranks_give_the_bytes_of_one(self):
        wide = {"islands.count": 256, "islands.topology": "torus", "islands.interval": 2, "search.generations": 7}
        self.run_small("wide", wide, ranks=32)
        self.assertEqual(outcome(self.folder / "wide"), self.uninterrupted(wide))

    def test_messages_too_long_to_be_buffered_cross_without_deadlock(self):
        heavy = PLAIN_GA | {"islands.topology": "complete", "islands.migrants": 30, "search.generations": 8}
        self.run_small("heavy", heavy, ranks=2)
        sent = metrics(self.folder / "heavy")
        self.assertGreater(sent["message_bytes"] / sent["messages"], 16384)
        self.assertEqual(outcome(self.folder / "heavy"), self.uninterrupted(heavy))

    def test_a_migrant_arrives_on_another_rank_and_is_used(self):
        pair = PLAIN_GA | {"islands.count": 2, "islands.migrants": 4, "islands.emigrants": "best"}
        self.run_small("linked", pair | {"islands.topology": "custom", "islands.edges": "[0>1]"}, ranks=2)
        self.run_small("apart", pair | {"islands.topology": "none"}, ranks=2)
        sender, receiver = self.history("linked", 0), self.history("linked", 1)
        self.assertGreater(int(sender[-1]["migrants_sent"]), 0)
        self.assertEqual(sender[-1]["migrants_accepted"], "0")
        self.assertGreater(int(receiver[-1]["migrants_improved"]), 0)
        alone = self.history("apart", 1)
        self.assertEqual(receiver[:4], alone[:4])
        self.assertNotEqual([row["mean_fitness"] for row in receiver], [row["mean_fitness"] for row in alone])

    def test_an_automatic_count_stays_that_of_the_first_start(self):
        self.run_small("out", {"islands.count": "auto", "search.generations": 5}, ranks=3)
        first = metrics(self.folder / "out")["islands"]
        self.assertGreaterEqual(first, 3)
        self.run_small("out", {"islands.count": "auto"})
        self.assertEqual(outcome(self.folder / "out"), self.uninterrupted({"islands.count": first}))

    def test_bad_input_gets_one_message_on_four_ranks(self):
        for changes, words in (
            ({"data.file": "absent.csv"}, "absent.csv"),
            ({"islands.topology": "hypercube", "islands.count": 6}, "power of two"),
        ):
            self.assert_one_message(self.run_small("out", changes, ranks=4, code=2).stderr, words)

    def run_hidden_case(self, name):
        line = ["mpirun", "-np", "2", Path(RULEGEN).with_name("test_cluster"), name]
        return subprocess.run(line, env=ENVIRONMENT, capture_output=True, encoding="utf-8", timeout=240, check=False)

    def test_an_unforeseen_error_on_one_rank_ends_the_job(self):
        done = self.run_hidden_case("unforeseen error")
        self.assertEqual(done.returncode, 1)
        self.assert_one_message(done.stderr, "rank 1: unforeseen")

    def test_idle_ranks_leave_the_cpu_alone(self):
        done = self.run_hidden_case("idle ranks")
        self.assertEqual(done.stdout.count("All tests passed"), 2, done.stdout)

    def test_unconnected_copies_are_refused(self):
        for index in (0, 1):
            done = subprocess.run(
                command("run", "--out", "out", *settings(SMALL)),
                cwd=self.folder,
                env=ENVIRONMENT | {"SLURM_STEP_NUM_TASKS": "2", "SLURM_PROCID": str(index)},
                capture_output=True,
                encoding="utf-8",
                check=False,
            )
            self.assertEqual(done.returncode, 2)
            self.assertEqual("MPI did not connect" in done.stderr, index == 0)
        self.assertFalse((self.folder / "out").exists())
