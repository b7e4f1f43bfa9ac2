"""Every decision and form of rule gives equal bytes on any ranks and threads, resumes, and can be studied."""

import json
import random

from browser import Browser, needs_browser
from runs import RunTest, read_rows

FORMS = {
    "automatic cut-off": {"data.target": "rare", "data.ignore": "[w, price, y]"},
    "cut-off": {"decision.threshold": 0.2},
    "bands": {"decision.bands": "[0.2, 0.7]"},
    "weights": {"data.weights": "w", "data.ignore": "[price, rare]"},
    "standalone": {"rules.standalone": "true", "rules.min_agreement": 0.9},
    "scores": {"rules.scores": "true"},
    "numbers": {"data.answers": "price", "data.ignore": "[w, rare, y]"},
}
COMMON = {
    "data.ignore": "[w, price, rare]",
    "network.hidden": 4,
    "network.epochs": 40,
    "network.rate": 0.02,
    "islands.count": 3,
    "islands.interval": 2,
    "search.population": 4,
    "sample.queries": 1000,
    "rules.max_total_premises": 8,
}


class FormsCase(RunTest):
    def setUp(self):
        super().setUp()
        draw = random.Random(1).random
        rows = []
        for _ in range(800):
            a, b, c = (round(draw(), 3) for _ in range(3))
            rare = draw() < (0.25 if a > 0.8 else 0.01)
            rows.append(
                f"{a},{b},{c},{1 + int(3 * draw())},{100 * a + 40 * b + c:.2f},{rare},{a + b + draw() / 2 > 1.3}\n"
            )
        self.write("made.csv", "a,b,c,w,price,rare,y\n" + "".join(rows))

    def run_form(self, form, out, generations=8, threads=1, ranks=0, code=0):
        keys = COMMON | form | {"search.generations": generations, "run.threads": threads}
        return self.small_run(data="made.csv", out=out, ranks=ranks, code=code, **keys)

    def results(self, out):
        return [self.contents(out)[name] for name in ("rules.json", "front.json", "history.csv")]


class RunsTest(FormsCase):
    def test_ranks_threads_and_resuming_change_no_byte(self):
        for name, form in FORMS.items():
            with self.subTest(name):
                self.run_form(form, name)
                self.run_form(form, f"{name} threads", threads=2)
                self.assertEqual(self.results(f"{name} threads"), self.results(name))
                self.run_form(form, f"{name} ranks", generations=3, ranks=3)
                self.run_form(form, f"{name} ranks", generations=5)
                self.run_form(form, f"{name} ranks", ranks=3)
                self.assertEqual(self.results(f"{name} ranks"), self.results(name))

    def test_a_decision_that_cannot_be_is_refused_before_training(self):
        for form in ({"decision.class": "maybe"}, {"decision.threshold": 3}, {"decision.bands": "[0.5, 2]"}):
            refused = self.run_form(form, "out", code=2).stderr
            self.assertIn(next(iter(form)), refused)
            self.assertNotIn("Training", refused)

    def test_train_judges_a_rare_class_by_auc(self):
        keys = COMMON | FORMS["automatic cut-off"] | {"data.test_fraction": 0}
        text = self.small_run(command="train", data="made.csv", **keys).stdout
        self.assertNotIn("Accuracy", text)
        auc = self.json("out/metrics.json")["train"]["network_auc"]
        self.assertIn(f"AUC on training rows: {auc:.3f}", text)
        self.assertGreater(auc, 0.7)

    def test_train_judges_a_regression_network_by_r_squared(self):
        keys = COMMON | {"data.target": "price", "data.ignore": "[w, rare, y]"}
        text = self.small_run(command="train", data="made.csv", **keys).stdout
        r_squared = self.json("out/metrics.json")["test"]["network_r_squared"]
        self.assertIn(f"R squared on test rows: {r_squared:.3f}", text)
        self.assertGreater(r_squared, 0.9)
        self.assertNotIn("Training", self.run_form(keys | FORMS["standalone"], "other", code=2).stderr)


class StudiesTest(FormsCase):
    def compare(self, form, out="out", code=0, **study):
        keys = COMMON | {"search.work": 3e6} | form
        lists = {key: value.strip("[]").split(", ") for key, value in keys.items() if str(value).startswith("[")}
        usual = {"datasets": [{"file": "made.csv"}], "set": keys | lists, "seeds": 2, "baselines": False}
        self.write("study.yaml", json.dumps(usual | study))
        return self.rulegen("compare", "study.yaml", "--out", out, code=code)

    def test_each_form_is_measured_in_its_own_words(self):
        words = {"standalone": "held-out share decided", "numbers": "held-out R squared", "weights": "by their weights"}
        words |= {"cut-off": "from a probability of 0.2", "scores": "held-out fidelity"}
        for name, form in FORMS.items():
            with self.subTest(name):
                text = self.compare(form, name).stdout
                self.assertIn(words.get(name, "The decision is"), text)
                for run in read_rows(self.folder / name / "results.csv"):
                    self.assertTrue(0.3 < float(run["front_quality"]) <= 1, run)
                    self.assertEqual(run["held_out_decided"] != "", name == "standalone")

    def test_a_grid_over_scores_gives_what_each_would_alone(self):
        self.compare({}, "grid", grid={"rules.scores": [False, True]})
        self.compare(FORMS["scores"], "alone")
        grid, alone = (
            [run["front_quality"] for run in read_rows(self.folder / out / "results.csv")] for out in ("grid", "alone")
        )
        self.assertEqual(grid[2:], alone)
        self.assertNotEqual(grid[:2], alone)

    def test_a_grid_over_what_is_measured_is_refused(self):
        for key, values in {"decision.threshold": [0.1, 0.2], "rules.standalone": [False, True]}.items():
            self.assertIn(f"cannot differ in {key}", self.compare({}, code=2, grid={key: values}).stderr)

    @needs_browser
    def test_the_report_of_twelve_configurations_with_long_names(self):
        counts = (2, 3, 4, 8, 16, 48)
        names = [
            f"{count} islands, with a long name that says much of what is being tried: {topology}"
            for count in counts
            for topology in ("ring", "star")
        ]
        configurations = [
            {"name": name, "set": {"islands.count": int(name.split()[0]), "islands.topology": name.split()[-1]}}
            for name in names
        ]
        datasets = [{"name": "first_" * 12, "file": "made.csv"}, {"name": "b", "file": "made.csv", "set": {"seed": 2}}]
        self.compare({"search.population": 2, "search.work": 3e7}, configurations=configurations, datasets=datasets)
        with Browser() as browser:
            report = self.folder / "out/report.html"
            browser.open(report)
            styles = browser.evaluate(
                "[...document.querySelectorAll('.series')].map(mark => [mark.dataset.configuration,"
                " getComputedStyle(mark).color + getComputedStyle(mark).strokeDasharray])"
            )
            self.assertEqual(len({tuple(pair) for pair in styles}), 12)
            self.assertEqual(len({style for _, style in styles}), 12)
            lines = "[...document.querySelectorAll('.pair polyline')].filter(line => line.points.length > 1).length"
            self.assertEqual(browser.evaluate(lines), 2 * 2 * 12)
            self.assertEqual(sorted(browser.texts(".panels .keyed")), sorted(2 * 2 * names))

            widths = browser.evaluate(
                "[...document.querySelectorAll('.links')].map(path => +path.getAttribute('stroke-width'))"
            )
            sent = {
                row["configuration"]: float(row["migrants_sent"])
                for row in read_rows(self.folder / "out/summary.csv")
                if row["dataset"] != "b"
            }
            links = [int(text.split()[2]) for text in browser.texts("#flows small:first-of-type")]
            by_load = sorted(
                zip((sent[name] / count for name, count in zip(names, links, strict=True)), widths, strict=True)
            )
            self.assertEqual([width for _, width in by_load], sorted(widths))

            browser.open(report, width=360, height=640)
            self.assertFalse(browser.overflows())
            self.assertLess(
                browser.evaluate("document.querySelector('#findings dd').getBoundingClientRect().bottom"), 640
            )
            hidden = "[...document.querySelectorAll('.scroll')].some(box => box.scrollWidth > box.clientWidth)"
            self.assertFalse(browser.evaluate(hidden))

            browser.open(report, width=680)
            browser.call("Emulation.setEmulatedMedia", media="print")
            self.assertFalse(browser.overflows())
            self.assertIn("max_total_premises: 8", "".join(browser.texts("pre")))
