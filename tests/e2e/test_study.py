"""`rulegen compare`: alone, on ranks, as a job array, after a kill, and its report in Chromium."""

import csv
import json
import math
import random
import signal
import statistics
import subprocess
from collections import defaultdict

from browser import Browser, needs_browser
from jobs import JobTest, Running, text_of
from slurm_cluster import SlurmTest
from support import ENVIRONMENT, SOURCE, WISCONSIN, command, settings, wait_for

WORK = 2e7
SETTINGS = {
    "sample.queries": 2000,
    "rules.max_total_premises": 16,
    "search.work": WORK,
    "search.population": 2,
    "islands.count": 4,
    "islands.topology": "ring",
    "islands.interval": 2,
    "islands.migrants": 1,
    "run.threads": 1,
}
STUDY = {
    "datasets": [{"name": "breast", "file": str(WISCONSIN)}, {"name": "made", "file": "made.csv"}],
    "set": SETTINGS,
    "grid": {"islands.topology": ["ring", "complete"]},
    "seeds": 3,
}
ONE_TABLE = {"datasets": STUDY["datasets"][1:]}


class StudyCase(JobTest):
    def setUp(self):
        super().setUp()
        draw = random.Random(1).random
        rows = [(draw(), draw(), draw()) for _ in range(400)]
        self.write("made.csv", "a,b,c,y\n" + "".join(f"{a:.3f},{b:.3f},{c:.3f},{a * b > c / 2}\n" for a, b, c in rows))
        self.describe()

    def describe(self, **changes):
        self.write("study.yaml", json.dumps(STUDY | changes, indent=1))

    def compare(self, out, *more, ranks=0, code=0):
        return self.rulegen("compare", "study.yaml", "--out", out, *more, ranks=ranks, code=code)

    def rows(self, out, name="results.csv"):
        with (self.folder / out / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def timeless(self, out):
        return [row | {"seconds": ""} for row in self.rows(out)], text_of(self.folder / out / "islands.csv")

    def alone(self):
        self.compare("alone")
        return self.timeless("alone")


class StudyTest(StudyCase):
    def start(self, out, *more):
        job = Running(command("compare", "study.yaml", "--out", out, *more), self.folder, self.folder / f"{out}.log")
        self.addCleanup(job.kill)
        return job

    def test_results_are_the_same_on_ranks_and_threads_and_after_a_kill_or_a_stop(self):
        expected = self.alone()
        self.assertEqual([row["status"] for row in expected[0]], ["done"] * 24)
        self.assertEqual(self.compare("ranks", ranks=3).stdout.count("Across the 2 datasets"), 1)
        self.compare("threads", "--set", "run.threads=3")
        for out, ending, code in (("killed", signal.SIGKILL, -9), ("stopped", signal.SIGTERM, 75)):
            job = self.start(out)
            job.wait_to_say("front quality", times=3)
            job.process.send_signal(ending)
            self.assertEqual(job.wait(), code)
            done = self.compare(out, "--dry-run").stdout.count(" done")
            self.assertIn(done, range(3, 24))
            again = self.compare(out).stderr
            self.assertEqual(again.count("front quality"), 24 - done)
            self.assertNotIn("Training", again)
        for out in ("ranks", "threads", "killed", "stopped"):
            self.assertEqual(self.timeless(out), expected, out)

    def test_tasks_share_one_network_and_the_summary_lists_what_is_missing(self):
        self.describe(**ONE_TABLE)
        self.assertEqual(len(self.compare("out", "--dry-run").stdout.splitlines()), 1 + 12)
        self.assertFalse((self.folder / "out").exists())
        lines = [command("compare", "study.yaml", "--out", "out", "--task", task) for task in (0, 4, 11)]
        tasks = [subprocess.Popen(line, cwd=self.folder, env=ENVIRONMENT, stderr=subprocess.PIPE) for line in lines]
        self.assertEqual(b"".join(task.communicate()[1] for task in tasks).count(b"Training"), 1)
        self.assertIn("seeds 2, 3: not run yet", self.compare("out", "--summary", code=75).stdout)
        self.assertEqual([i for i, row in enumerate(self.rows("out")) if row["status"] == "done"], [0, 4, 11])
        self.assertIn("12 tasks, numbered from 0", self.compare("out", "--task", 12, code=2).stderr)

    def test_all_get_equal_work_and_the_files_agree(self):
        self.describe(**ONE_TABLE, grid={"islands.count": [2, 6]})
        self.assertIn("Too few seeds", self.compare("out").stdout)
        runs, last = defaultdict(list), {}
        for row in self.rows("out", "islands.csv"):
            last[row["configuration"], row["seed"], row["island"]] = row
        for run in self.rows("out"):
            runs[run["configuration"]].append(float(run["front_quality"]))
            self.assertAlmostEqual(float(run["work"]) / WORK, 1, delta=0.1)
            self.assertEqual(run["bytes_sent"] == "0", run["configuration"].startswith("baseline"))
            islands = [last[run["configuration"], run["seed"], str(i)] for i in range(int(run["islands.count"]))]
            for total in ("work", "migrants_sent", "migrants_accepted"):
                self.assertEqual(sum(int(island[total]) for island in islands), int(run[total]))
        summary = self.rows("out", "summary.csv")
        medians = {name: statistics.median(values) for name, values in runs.items()}
        self.assertEqual([float(row["front_quality"]) for row in summary], sorted(medians.values(), reverse=True))
        self.assertEqual({row["configuration"]: float(row["front_quality"]) for row in summary}, medians)

    def test_a_configuration_does_not_beat_itself_but_beats_a_crippled_one(self):
        self.describe(**ONE_TABLE, grid={"islands.topology": ["ring", "ring"]}, baselines=False, seeds=6)
        self.assertIn("No difference is shown", self.compare("same").stdout)
        self.assertEqual([(row["a12"], row["p_holm"]) for row in self.rows("same", "pairs.csv")], [("0.5", "1")])
        named = [{"name": "crippled", "set": {"rules.exclude": ["c"]}}, {"name": "whole"}]
        self.describe(**ONE_TABLE, grid=None, configurations=named, baselines=False, seeds=6)
        self.assertIn("'whole' is the winner", self.compare("different").stdout)

    def test_test_rows_judge_a_search_but_do_not_steer_it(self):
        lines = text_of(self.folder / "made.csv").splitlines(keepends=True)
        self.write("fit.csv", "".join(lines[:301]))
        self.write("one.csv", "".join([lines[0], *lines[301:351]]))
        self.write("other.csv", "".join([lines[0], *lines[351:]]))
        datasets = [{"name": name, "file": "fit.csv", "test": f"{name}.csv"} for name in ("one", "other")]
        self.describe(datasets=datasets, grid=None, baselines=False, seeds=1)
        self.compare("out")
        one, other = self.rows("out")
        for measure in ("fitted_quality", "work", "premises", "migrants_accepted"):
            self.assertEqual(one[measure], other[measure])
        self.assertNotEqual(one["front_quality"], other["front_quality"])

    def test_front_quality_is_that_of_a_plain_run_on_the_test_rows(self):
        lines = text_of(self.folder / "made.csv").splitlines(keepends=True)
        self.write("fit.csv", "".join(lines[:201]))
        self.write("test.csv", "".join([lines[0], *lines[201:]]))
        plain = SETTINGS | {"data.file": "fit.csv", "data.test": "test.csv", "data.answers": "y"}
        self.write("study.yaml", json.dumps({"set": plain, "seeds": 1, "baselines": False}))
        self.compare("out")
        self.rulegen("run", "--out", "run", *settings(plain | {"search.generations": 10**9}))
        members = json.loads(text_of(self.folder / "run/front.json"))["members"]
        rows = self.rows(".", "test.csv")

        def answer(base, row):
            for rule in base["rules"]:
                if all((float(row[test["column"]]) < test["value"]) == (test["op"] == "<") for test in rule["if"]):
                    return rule["then"]
            return base["else"]

        area = 0
        for size in range(1, 17):
            base = [member for member in members if sum(len(rule["if"]) for rule in member["rules"]) <= size][-1]
            area += statistics.mean(answer(base, row) == row["y"] for row in rows) * math.log((size + 1) / size)
        self.assertAlmostEqual(float(self.rows("out")[0]["front_quality"]), area / math.log(17), places=6)

    def test_a_damaged_run_is_done_again(self):
        self.describe(**ONE_TABLE, seeds=1)
        expected = self.alone()
        for copy in sorted(self.folder.glob("alone/study-state/*/done/*"))[:2]:
            copy.write_bytes(copy.read_bytes()[:-20])
        self.assertIn("1 of 4 runs to do", self.compare("alone").stderr)
        self.assertEqual(self.timeless("alone"), expected)

    def test_a_task_of_a_replaced_study_adds_nothing_to_the_new_one(self):
        self.describe(**ONE_TABLE, seeds=1)
        old = self.start("out", "--task", 0, "--set", "search.work=1e9")
        old.wait_to_say("Training")
        wait_for(lambda: list(self.folder.glob("out/study-state/*/networks/*/network.copy*")), "the network")
        old.process.send_signal(signal.SIGSTOP)
        self.compare("out", "--task", 1)
        old.process.send_signal(signal.SIGCONT)
        old.wait()
        self.assertIn("3 of 4 runs to do", self.compare("out").stderr)

    def test_failed_runs_are_listed_and_the_others_ranked(self):
        named = {"sound": {}, "costly": {"search.population": 4096}, "mistyped": {"rules.exclude": "absent"}}
        self.describe(**ONE_TABLE, grid=None, configurations=named, baselines=False, seeds=2)
        printed = self.compare("out", ranks=2, code=1).stdout
        self.assertEqual([row["status"] for row in self.rows("out")], ["done"] * 2 + ["failed"] * 4)
        self.assertEqual([row["unfinished"] for row in self.rows("out", "summary.csv")], ["0", "2", "2"])
        for text in (printed, text_of(self.folder / "out/results.csv"), text_of(self.folder / "out/report.html")):
            self.assertIn("raise search.work", text)
            self.assertIn("absent", text)

    def test_a_study_may_grow_in_its_folder_but_not_change(self):
        self.describe(**ONE_TABLE, grid={"islands.topology": ["complete"]}, seeds=2)
        self.compare("out")
        self.describe(**ONE_TABLE)
        self.assertIn("6 of 12 runs to do", self.compare("out").stderr)
        self.assertEqual(self.timeless("out"), self.alone())
        before = self.rows("out")
        refusal = self.compare("out", "--set", "islands.interval=3", ranks=2, code=2).stderr
        self.assert_one_message(refusal, "a different study: on 'made', islands.interval was 2 and is now 3")
        self.write("made.csv", text_of(self.folder / "made.csv") + "0.1,0.2,0.3,False\n")
        self.assertIn("data.file was", self.compare("out", code=2).stderr)
        self.assertEqual(self.rows("out"), before)

    def test_other_files_are_kept_and_a_mended_study_can_use_its_folder(self):
        self.write("results.csv", "mine")
        self.assertIn("already has results.csv", self.compare(".", code=2).stderr)
        self.assertEqual(text_of(self.folder / "results.csv"), "mine")
        self.describe(seeds=1)
        self.assert_one_message(self.compare("out", "--target", "y", ranks=2, code=2).stderr, "dataset 'breast'")
        self.compare("out")

    @needs_browser
    def test_the_report_loads_quietly_shows_the_ranking_and_keeps_names_as_text(self):
        name = "<img src=x onerror=alert(1)>{{flows}}"
        self.describe(grid=None, configurations={name: {}, "=1+1": {"islands.topology": "star"}}, seeds=2)
        self.compare("out")
        ranked = [row["configuration"] for row in self.rows("out", "summary.csv")]
        self.assertIn("'=1+1", ranked)
        with Browser() as browser:
            browser.open(self.folder / "out/report.html")
            self.assertEqual((browser.problems, browser.requests), ([], []))
            self.assertEqual(browser.texts(".ranking td:nth-child(2)"), [text.lstrip("'") for text in ranked])
            self.assertEqual(len(browser.texts(".dataset figure")), 2 * 3)
            self.assertEqual(len(browser.texts(".dataset circle")), 2 * 4 * 2)
            self.assertEqual(len(browser.texts("#flows circle")), 4 + 4 + 4 + 1)
            links = browser.texts("#flows small:first-of-type")
            self.assertEqual(links[:3], ["4 islands, 4 links", "4 islands, 6 links", "4 islands, 0 links"])
            browser.open(self.folder / "out/report.html", width=360)
            self.assertFalse(browser.overflows())


class ArrayTest(SlurmTest, StudyCase):
    def submit(self):
        """Returns the summary job's exit code and output."""
        line = [SOURCE / "slurm/study.sh", "--time=10", "--", "study.yaml", "--out", "array"]
        summary = self.slurm.run(*line, cwd=self.folder, environment={"RULEGEN_TASKS": "5"}).split()[-1]
        return self.slurm.wait_until_ended(summary)["ExitCode"], text_of(self.folder / f"rulegen-study-{summary}.out")

    def test_an_array_gives_the_same_results(self):
        code, printed = self.submit()
        self.assertEqual(code, "0:0", printed)
        self.assertIn("Across the 2 datasets", printed)
        logs = [text_of(log) for log in self.folder.glob("rulegen-study-*-*.out")]
        self.assertEqual((len(logs), "".join(logs).count("Training")), (5, 2))
        self.assertEqual(self.timeless("array"), self.alone())

    def test_the_summary_runs_after_a_task_has_failed(self):
        self.describe(**ONE_TABLE, grid={"search.population": [2, 4096]}, baselines=False, seeds=1)
        code, printed = self.submit()
        self.assertEqual(code, "1:0", printed)
        self.assertIn("'population=4096' on 'made', seed 1: failed", printed)
