"""Opens report.html in Chromium."""

import json
import random

from browser import Browser, needs_browser
from rule_cases import AWKWARD, csv_text
from support import WISCONSIN, ProgramTest, settings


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

    def assert_quiet_and_fits_a_phone(self):
        self.assertEqual((self.browser.problems, self.browser.requests), ([], []))
        self.browser.open(self.folder / "out/report.html", width=360)
        self.assertFalse(self.browser.overflows())

    def test_it_leads_with_the_rules_and_a_click_on_the_front_shows_others(self):
        self.open_report(WISCONSIN)
        self.assertEqual(self.browser.texts("h2")[0], "The rules")
        self.assert_shows("#rules", self.output("rules.json"))
        members = self.output("front.json")["members"]
        for index in (1, len(members) - 1):
            self.browser.click(f'circle[data-member="{index}"]')
            self.assert_shows("#front", members[index])

        held_out = self.output("metrics.json")["test"]
        figures = [float(text.rstrip("%")) / 100 for text in self.browser.texts(".tiles strong")]
        for shown, key in zip(figures, ("fidelity", "accuracy", "network_accuracy"), strict=True):
            self.assertAlmostEqual(shown, held_out[key], delta=0.001)
        self.assertEqual(sum(map(int, self.browser.texts(".matrix td"))), 2 * held_out["rows"])
        self.assertEqual(len(self.browser.texts("#search polyline")), 8)
        self.assertTrue(self.browser.texts("#network polyline"))
        self.assertRegex(self.browser.texts("#repeat")[0], "checksum [0-9a-f]{8}")
        self.assertTrue(self.browser.pdf().startswith(b"%PDF"))
        self.assert_quiet_and_fits_a_phone()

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
        self.assert_quiet_and_fits_a_phone()

    def test_many_classes_without_a_network_labels_or_held_out_rows(self):
        rows = [{"x": i % 50, "said": f"class {i % 50}"} for i in range(500)]
        more = {"data.answers": "said", "data.test_fraction": 0, "rules.max_total_premises": 4, "islands.count": 12}
        self.open_report(self.write("many.csv", csv_text(rows)), more)
        self.assertIn("never predict classes", self.browser.texts(".warning")[0])
        self.assertIn("No rows were held out", self.browser.texts("#quality")[0])
        self.assertEqual(len(self.browser.texts("#confusion tbody tr")), 15)
        self.assert_quiet_and_fits_a_phone()
