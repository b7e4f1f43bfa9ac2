"""Opens report.html in Chromium."""

import json
import random

from browser import Browser, needs_browser
from rule_cases import AWKWARD, csv_text
from support import WISCONSIN, ProgramTest, settings

PRINTED_WIDTH = 672  # A4 within the page's margins.
LONG = "Glycated_haemoglobin_in_millimoles_per_mole_at_the_most_recent_visit_to_the_outpatient_clinic"


def patients():
    """Long names that begin alike, for a class, and for a number that is a sum."""
    draw = random.Random(2)
    rows = []
    for _ in range(600):
        level, age, smokes = draw.randrange(100), draw.randrange(20, 90), draw.choice(["yes", "no"])
        kind = f"Diabetes mellitus without mention of complication, type {level // 25}"
        rows.append(
            {LONG: level, "age": age, "smokes": smokes, "kind": kind, "dose": 2 * level + 3 * max(0, age - 50) + 0.5}
        )
    return rows


@needs_browser
class ReportTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open_report(self, table, more=None):
        self.rulegen("run", "--data", table, "--out", "out", *settings({"search.generations": 10, **(more or {})}))
        self.browser.open(self.folder / "out/report.html")

    def output(self, name):
        return json.loads((self.folder / "out" / name).read_text(encoding="utf-8"))

    def assert_shows(self, scope, base):
        conditions = self.browser.texts(f"{scope} .rules td:nth-child(2)")
        classes = self.browser.texts(f"{scope} .rules td:nth-child(3)")
        words = {"<": "is below", ">=": "is at least"}
        self.assertEqual(classes, [rule["then"] for rule in base["rules"]] + [base["else"]])
        for rule, text in zip(base["rules"], conditions[:-1], strict=True):
            for test, line in zip(rule["if"], text.splitlines(), strict=True):
                said = f"{words[test['op']]} {test['value']}" if "value" in test else "is"
                self.assertIn(f"{test['column']} {said}", line)
                self.assertEqual("or is missing" in line, test.get("or_missing", False))

    def assert_quiet_and_fits(self):
        self.assertEqual((self.browser.problems, self.browser.requests), ([], []))
        for width, media in ((1200, "screen"), (360, "screen"), (PRINTED_WIDTH, "print")):
            self.browser.open(self.folder / "out/report.html", width=width, media=media)
            self.assertFalse(self.browser.overflows(), media)
            self.assertEqual(self.browser.cut_off(".rules td, .scorecard td, .tiles div, #columns td"), [], width)
        self.assertEqual(self.browser.cut_off("td, th"), [])

    def chosen_member(self):
        return int(self.browser.evaluate("document.querySelector('.member:not([hidden])').dataset.member"))

    def test_it_leads_with_the_rules_and_a_click_on_the_front_shows_others(self):
        self.open_report(WISCONSIN)
        self.assertEqual(self.browser.texts("h2")[0], "The rules")
        self.assert_shows("#rules", self.output("rules.json"))
        members = self.output("front.json")["members"]
        for index in (1, len(members) - 1):
            self.browser.click(f'circle[data-member="{index}"]')
            self.assert_shows("#front", members[index])

        held_out = self.output("metrics.json")["test"]
        figures = [float(text.rstrip("%")) / 100 for text in self.browser.texts("#quality .tiles strong")]
        for shown, key in zip(figures, ("fidelity", "accuracy", "network_accuracy"), strict=True):
            self.assertAlmostEqual(shown, held_out[key], delta=0.001)
        self.assertEqual(sum(map(int, self.browser.texts(".matrix td"))), 2 * held_out["rows"])
        self.assertEqual(len(self.browser.texts("#search polyline")), 8)
        self.assertTrue(self.browser.texts("#network polyline"))
        self.assertRegex(self.browser.texts("#repeat")[0], "checksum [0-9a-f]{8}")
        self.assertTrue(self.browser.pdf().startswith(b"%PDF"))
        self.assert_quiet_and_fits()

    def test_awkward_names_stay_text_and_no_row_is_held(self):
        draw = random.Random(1)
        column, target = '<img src="http://localhost:1/x">', "</title><script>alert(2)</script>"
        rows = [
            {"patient": f"secret-{i}", "noise": round(draw.random(), 9), column: name, target: name}
            for i, name in enumerate(AWKWARD * 30)
        ]
        self.open_report(self.write("<b>.csv", csv_text(rows)))
        shown = {name.replace("\n", "\\n") for name in AWKWARD}
        self.assertEqual(set(self.browser.texts("#rules td:nth-child(3)")), shown)
        self.assertEqual(set(self.browser.texts("#rules td b")), {column})
        self.assertLessEqual(set(self.browser.texts("#rules q")), shown)
        self.assertIn(target, self.browser.evaluate("document.title"))
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('script, img').length"), 1)
        page = (self.folder / "out/report.html").read_text(encoding="utf-8")
        self.assertEqual([row for row in rows if row["patient"] in page or str(row["noise"]) in page], [])
        self.assert_quiet_and_fits()

    def test_many_classes_without_a_network_labels_or_held_out_rows(self):
        rows = [{"x": i % 50, "said": f"class {i % 50}"} for i in range(500)]
        more = {"data.answers": "said", "data.test_fraction": 0, "rules.max_total_premises": 4, "islands.count": 12}
        self.open_report(self.write("many.csv", csv_text(rows)), more)
        self.assertIn("never predict classes", self.browser.texts(".warning")[0])
        self.assertIn("No rows were held out", self.browser.texts("#quality")[0])
        self.assertEqual(len(self.browser.texts("#confusion tbody tr")), 15)
        self.assert_quiet_and_fits()

    def test_the_front_works_by_keys_and_a_member_has_the_figures_of_the_main_table(self):
        self.open_report(WISCONSIN)
        self.browser.evaluate("document.querySelector('.point[tabindex=\"0\"]').focus()")
        self.browser.press(" ")
        recommended = self.chosen_member()
        for part in (".rules tr", ".tiles div"):
            main = self.browser.texts(f"#rules {part}, #quality {part}")
            self.assertEqual(self.browser.texts(f"#front {part}"), main)
        for key, expected in (("ArrowLeft", recommended - 1), ("Home", 0), ("ArrowLeft", 0), ("ArrowRight", 1)):
            self.browser.press(key)
            self.assertEqual(self.chosen_member(), expected)

        def brightness(**view):
            self.browser.open(self.folder / "out/report.html", **view)
            colours = self.browser.evaluate(
                "(style => [style.backgroundColor, style.color])(getComputedStyle(document.body))"
            )
            return [int(colour.removeprefix("rgb(").split(",")[0]) > 128 for colour in colours]

        self.assertEqual(brightness(theme="light"), [True, False])
        self.assertEqual(brightness(theme="dark"), [False, True])
        self.assertEqual(brightness(theme="dark", media="print"), [True, False])

    def test_long_names_stay_whole_and_leave_room_for_the_figures(self):
        rows = patients()
        table = self.write("long.csv", csv_text(rows))
        self.open_report(table, {"data.answers": "kind", "data.ignore": "dose"})
        named = {text.split(") ", 1)[1] for text in self.browser.texts(".matrix tr:nth-child(n+3) th")}
        self.assertEqual(named, {row["kind"] for row in rows})
        self.assert_quiet_and_fits()

    def test_standalone_rules_show_what_they_leave_undecided(self):
        self.open_report(WISCONSIN, {"rules.standalone": "true", "rules.min_agreement": 0.9})
        self.assertEqual(self.browser.texts("#rules td:nth-child(3)")[-1], "undecided")
        decided = float(self.browser.texts("#headline b")[0].rstrip("%")) / 100
        self.assertAlmostEqual(decided, self.output("metrics.json")["test"]["decided"], delta=0.001)
        self.assert_quiet_and_fits()

    def test_a_number_has_its_scorecard_curves_and_plot(self):
        self.open_report(self.write("doses.csv", csv_text(patients())), {"data.answers": "dose", "data.ignore": "kind"})
        scores = self.output("rules.json")["scores"].values()
        lines = sum(len(score["terms"]) + (score["constant"] != 0) for score in scores)
        self.assertEqual(len(self.browser.texts("#rules .scorecard tbody tr")), lines)
        self.assertEqual(set(self.browser.texts("#terms h4")), {LONG, "age"})
        binned = self.browser.evaluate(
            "[...document.querySelectorAll('.bin title')].map(bin => parseInt(bin.textContent))"
        )
        self.assertEqual(sum(binned), self.output("metrics.json")["test"]["rows"])
        self.assertGreaterEqual(min(binned), 5)
        self.assert_quiet_and_fits()

    def test_many_rules_can_be_searched(self):
        rows = [{"x": i % 40, "said": f"class{i % 40}."} for i in range(800)]
        more = {"data.answers": "said", "data.test_fraction": 0, "search.generations": 60, "islands.count": 1}
        self.open_report(self.write("many.csv", csv_text(rows)), more | {"rules.max_recommended": 64})
        rules = self.output("rules.json")["rules"]
        self.browser.type("#rules input", rules[-1]["then"].upper())
        found = [str(number) for number, rule in enumerate(rules, 1) if rule["then"] == rules[-1]["then"]]
        self.assertEqual(self.browser.texts("#rules td:first-child"), found)
        self.assertEqual(self.browser.texts("#rules output"), [f"{len(found)} found"])
