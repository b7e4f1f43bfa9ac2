"""predict and evaluate on tables that are unlike the training rows."""

import csv
import io
import json

from rule_cases import json_text, premise, rule_base
from support import ProgramTest

RULES = [([premise("rate", ">=", 10)], "bad"), ([premise("term", "in", ["long"])], "good")]
SEEN = [{"column": "rate", "blanks": False}, {"column": "term", "blanks": False, "categories": ["long", "short"]}]


def feed(*parts):
    """Each part is a count of rows and their line."""
    return "rate,term\n" + "".join(f"{line}\n" * count for count, line in parts)


class FeedTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.use(SEEN)

    def use(self, seen):
        self.write("rules.json", json_text(rule_base(RULES, "fair", seen_cells=seen)))

    def predict(self, table, *arguments, code=0):
        return self.rulegen("predict", "rules.json", "-", *arguments, stdin=table, code=code)

    def test_a_run_remembers_its_cells_and_refuses_a_broken_feed(self):
        terms = ["long", "short", "open"]
        rows = [(i % 20, terms[i % 3] if i > 3 else "as agreed with Ann") for i in range(600)]
        labelled = [
            f"{rate},{term},{'bad' if rate > 15 or rate > 9 and term == 'long' else 'good'}" for rate, term in rows
        ]
        self.write("train.csv", "\n".join(["rate,term,y", *labelled]))
        self.rulegen("run", "--data", "train.csv", "--out", "out", "--set", "search.generations=10")
        seen = json.loads((self.folder / "out/rules.json").read_text())["seen_cells"]
        self.assertEqual(seen[1]["categories"], sorted(terms))
        self.assertEqual(self.rulegen("predict", "out/rules.json", "train.csv").stderr, "")

        self.write("blank.csv", feed(*((1, f"{rate},") for rate, _ in rows)))
        self.write("recoded.csv", feed(*((1, f"{rate},{len(term)} years") for rate, term in rows)))
        self.write("no-rate.csv", feed(*((1, f",{term}") for _, term in rows)))
        for arguments, cause in [
            (("predict", "out/rules.json", "blank.csv"), "'term' is blank"),
            (("predict", "out/rules.json", "no-rate.csv"), "'rate' is blank"),
            (("predict", "out/front.json", "recoded.csv", "--premises", 64), "'term' has a new or rare category"),
            (("predict", "out/network.onnx", "recoded.csv"), "'term' has a new category in 600"),
            (("evaluate", "out/rules.json", "blank.csv"), "'term' is blank"),
        ]:
            refused = self.rulegen(*arguments, code=2)
            self.assertIn(cause, refused.stderr)
            self.assertEqual(refused.stdout, "")
            allowed = self.rulegen(*arguments, "--allow-unseen")
            self.assertIn(cause, allowed.stdout + allowed.stderr)

    def test_only_answers_that_needed_the_cell_are_counted(self):
        table = feed((300, "15,"), (100, "5,LONG"), (30, "5,"), (7, "5,new"))
        counts = "In 37 of 437 rows"
        self.assertIn(counts, self.predict(table).stderr)
        self.assertIn("'term' is blank in 30 and has a new category in 7 of the 137 rows", self.predict(table).stderr)
        figures = json.loads(self.rulegen("evaluate", "rules.json", "-", "--json", stdin=table).stdout)
        self.assertEqual(figures["unseen_rows"], 37)
        self.assertIn(counts, figures["warnings"][0])
        self.assertEqual(self.predict(feed((300, "15,"))).stderr, "")

    def test_most_means_most_of_the_rows_that_reach_the_column(self):
        self.predict(feed((990, "15,"), (10, "5,")), code=2)
        self.predict(feed((900, "15,long"), (49, "5,long"), (51, "5,new")), code=2)
        self.predict(feed((900, "15,long"), (50, "5,long"), (50, "5,new")))
        self.predict(feed((19, "5,new")))

    def test_columns_that_are_each_partly_broken_add_up(self):
        self.predict(feed((30, ",long"), (30, "5,"), (40, "5,long")), code=2)

    def test_what_training_had_is_no_fault(self):
        self.use([{"column": "term", "blanks": True, "categories": ["long"], "rare_share": 0.6}])
        self.assertEqual(self.predict(feed((60, ",rare"), (40, "5,"))).stderr, "")
        self.predict(feed((100, "5,new")), code=2)
        self.use([])
        self.assertEqual(self.predict(feed((100, ",new"))).stderr, "")

    def test_columns_inside_a_score_are_checked_in_each_form(self):
        terms = [{"weight": 1, "column": "rate", "missing_as": 5}, {"weight": 9, "if": RULES[1][0]}]
        rules = [([{"score": "risk", "op": ">=", "value": 10}], "bad")]
        more = {"version": 2, "scores": {"risk": {"terms": terms}}, "seen_cells": SEEN}
        for base in (
            rule_base(rules, "good", **more),
            rule_base(rules, None, standalone=True, **more),
            rule_base([], {"score": "risk"}, **more),
        ):
            self.write("rules.json", json_text(base))
            self.assertIn("'rate' is blank in 50", self.predict(feed((50, ",long")), code=2).stderr)
            self.assertIn("'term' has a new category in 50", self.predict(feed((50, "5,new")), code=2).stderr)
            self.assertNotIn("never saw", self.predict(feed((50, "5,short"))).stderr)

    def test_a_long_table_is_judged_whole(self):
        done = self.predict(feed((300_000, "5,"), (400_000, "5,long")))
        self.assertTrue(done.stdout == "prediction\n" + "fair\n" * 300_000 + "good\n" * 400_000)
        self.assertEqual(self.predict(feed((400_000, "5,"), (300_000, "5,long")), code=2).stdout, "")

    def test_output_that_was_cut_short_does_not_load(self):
        for ending in ((400_000, "5,"), (1, "five,long")):
            done = self.predict(feed((300_000, "5,long"), ending), code=2)
            self.assertIn("INCOMPLETE", done.stdout.splitlines()[-1])
            with self.assertRaises(csv.Error):
                list(csv.reader(io.StringIO(done.stdout), strict=True))
