"""Rule files with scores, standalone rules, numbers and a decision, as release 0.2.0 stored them, still open whole."""

import json
from pathlib import Path

from exported import typed
from rule_cases import classify, csv_rows
from support import ProgramTest

STORED = Path(__file__).parent / "stored/0.2.0"
FORMS = ["scores", "standalone", "numbers", "decision"]


def cell_value(text):
    return float(text) if text.isdigit() else text or None


class StoredRulesTest(ProgramTest):
    def test_each_form_gives_its_answers(self):
        table = STORED / "table.csv"
        rows = [{name: cell_value(text) for name, text in row.items()} for row in csv_rows(table.read_text())]
        for form in FORMS:
            with self.subTest(form):
                base = json.loads((STORED / f"{form}.json").read_text())
                answers = csv_rows(self.rulegen("predict", STORED / f"{form}.json", table).stdout)
                expected = [classify(base, row) for row in rows]
                self.assertEqual(typed(base, [row["prediction"] for row in answers]), expected)
                self.assertGreater(len(set(expected)), 1)

    def test_nothing_that_they_hold_is_lost(self):
        for form in FORMS:
            stored = json.loads((STORED / f"{form}.json").read_text())
            again = json.loads(self.rulegen("export", STORED / f"{form}.json", "--to", "json").stdout)
            self.assertEqual({key: again.get(key) for key in stored}, stored)

    def test_a_front_keeps_each_members_scores(self):
        for member in json.loads((STORED / "front.json").read_text())["members"]:
            done = self.rulegen("export", STORED / "front.json", "--premises", member["premises"], "--to", "json")
            again = json.loads(done.stdout)
            self.assertEqual({key: again.get(key) for key in member}, member)

    def test_each_export_marks_a_rule_that_misleads_alone(self):
        for language in ("text", "markdown", "sql", "python", "c"):
            text = self.rulegen("export", STORED / "decision.json", "--to", language).stdout
            self.assertEqual(text.count("do not quote it without the rules above"), 2)
            self.assertIn("95.6%, but 73.9% alone", text)
