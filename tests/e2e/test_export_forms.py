"""Scores, standalone rules and numbers in each export: the answer of predict on every row, to the last bit."""

import math
import platform
import random
import runpy
import sqlite3

from databases import by_sqlite
from exported import DOUBLE, ExportedTest, combinations
from rule_cases import AWKWARD, around, classify, json_text, premise, rule_base, score
from support import FIXTURES, needs_fixtures

NUMBERS = ["a", "b", "c"]
WORDS = ["p", "q", "r"]
# Whatever fuses a multiplication with an addition, where the processor can.
FUSING = ("-O2", "-ffp-contract=fast", *(["-march=native"] if platform.machine() == "x86_64" else []))


def on_score(name, op, value):
    return {"score": name, "op": op, "value": value}


def scored(scores, rules, otherwise, **more):
    return rule_base(rules, otherwise, version=2, scores=scores, **more)


def random_number(chance):
    return round(chance.uniform(-9, 9), chance.choice([0, 1, 2, 6, 17]))


def random_rows(chance, count):
    def row():
        cells = {name: random_number(chance) for name in NUMBERS} | {"word": chance.choice(WORDS)}
        return {name: None if chance.random() < 0.15 else cell for name, cell in cells.items()}

    return [row() for _ in range(count)]


def random_premise(chance):
    column = chance.choice([*NUMBERS, "word"])
    if chance.random() < 0.15:
        return premise(chance.choice(NUMBERS), "present") if column != "word" else premise(column, "missing")
    if column == "word":
        return premise(column, chance.choice(["in", "not_in"]), chance.sample(WORDS, 2), chance.random() < 0.5)
    return premise(column, chance.choice(["<", ">="]), round(chance.uniform(-5, 5), 1), chance.random() < 0.5)


def random_score(chance, terms):
    def term():
        made = {"weight": random_number(chance), "if": [random_premise(chance) for _ in range(chance.randrange(3))]}
        shape = chance.choice(["points", "value", "above", "below"])
        if shape != "points":
            made |= {"column": chance.choice(NUMBERS), "missing_as": chance.choice([0, 0.1, -7])}
        return made | ({shape: random_number(chance)} if shape in ("above", "below") else {})

    values = [{"weight": 0.1, "column": name, "missing_as": 1} for name in NUMBERS]
    return {"constant": random_number(chance), "terms": values + [term() for _ in range(terms)]}


def random_base(chance, rows, form):
    """Each threshold on a score is the score of some row, or the next double."""
    base = scored({name: random_score(chance, 8) for name in ("risk", "Risk")}, [], "w")
    conclusions = [{"score": "risk"}, {"score": "Risk"}, 0.1, 3] if form == "numbers" else ["x", "y", "z"]
    for i in range(8):
        name = chance.choice(["risk", "Risk"])
        cut = chance.choice(around(score(base, name, chance.choice(rows)))[1:])
        premises = [on_score(name, chance.choice(["<", ">="]), cut), random_premise(chance), random_premise(chance)]
        base["rules"].append({"if": premises, "then": conclusions[i % len(conclusions)]})
    more = {"list": {}, "standalone": {"standalone": True, "else": None}, "numbers": {"else": {"score": "risk"}}}
    return base | more[form]


class ExportFormTest(ExportedTest):
    def test_random_rule_bases(self):
        self.c_options = FUSING
        for seed, form in enumerate(["list", "standalone", "numbers"] * 2):
            with self.subTest(form, seed=seed):
                chance = random.Random(seed)
                rows = random_rows(chance, 150)
                answers = self.check(random_base(chance, rows, form), rows)
                self.assertGreater(len(set(answers)), 2)

    @needs_fixtures
    def test_the_tests_evaluator_agrees_with_the_benchmarks(self):
        reference = runpy.run_path(str(FIXTURES / "bench/rulebase.py"))
        for seed, form in enumerate(["list", "standalone", "numbers"] * 2):
            chance = random.Random(seed)
            rows = random_rows(chance, 150)
            base = random_base(chance, rows, form)
            texts = [{name: "" if cell is None else str(cell) for name, cell in row.items()} for row in rows]
            self.assertEqual([reference["classify"](base, row) for row in texts], [classify(base, row) for row in rows])
            self.write("rules.json", json_text(base))
            self.assertIn(f'"premises": {reference["size"](base)}\n', self.export("json"))

    def test_a_row_on_the_threshold_and_beside_it(self):
        # In decimals, or with a fused multiply-add, 0.1 * 3 - 0.3 is another number.
        self.c_options = FUSING
        sums = {"s": {"constant": -0.3, "terms": [{"weight": 0.1, "column": "x", "missing_as": 3}]}}
        cut = 0.1 * 3 - 0.3
        rules = [([on_score("s", ">=", math.nextafter(cut, 1))], "above"), ([on_score("s", "<", cut)], "below")]
        rows = [{"x": x} for x in (2, 3, 4, None)]
        expected = ["below", "on", "above", "on"]
        self.check(scored(sums, rules, "on"), rows, expected)
        for kind in ("INTEGER", "NUMERIC"):
            self.in_each_database({"x": kind}, rows, expected)
        self.in_each_database({"x": DOUBLE}, [{"x": math.nan}], ["on"])

    def test_numbers_that_a_database_misreads(self):
        numbers = [0.0920973, 0.453236, 7.38163e-05, 0.9007199254740993, 2**31 + 0.0, 1e22]
        rules = [([premise("x", "<", i + 1)], number) for i, number in enumerate(numbers)]
        self.check(scored({}, rules, 0), [{"x": i} for i in range(7)], [*numbers, 0])

    def test_standalone_rules_that_disagree_or_are_silent(self):
        rules = [([premise(name, ">=", 1)], then) for name, then in zip("abcd", "xyxz", strict=True)]
        rows = combinations({name: [0, 1] for name in "abcd"})
        answers = self.check(scored({}, rules, None, standalone=True), rows)
        self.assertEqual([answers.count(answer) for answer in ("x", "y", "z", None)], [3, 1, 1, 11])
        with self.assertRaisesRegex(sqlite3.OperationalError, "no such column: d"):
            by_sqlite(self.export("sql"), dict.fromkeys("abc", DOUBLE), rows)
        self.check(scored({}, rules[:1], None, standalone=True), rows)
        self.check(scored({}, [], None, standalone=True), rows)

    def test_codes_for_missing_cells_and_booleans_in_terms(self):
        terms = [{"weight": 0.1, "column": name, "missing_as": 0.7} for name in ("months", "temp", "member")]
        own = [{"column": "months", "cells": ["-9"]}]
        more = {"missing_cells": ["-999"], "missing_cells_by_column": own, "yes_no_columns": ["member"]}
        base = scored({"s": {"terms": terms}}, [], {"score": "s"}, **more)
        rows = combinations({"months": [-9, -999, 3], "temp": [-9, -999], "member": [0, 1, None]})
        plain = [{k: None if v == -999 or (k, v) == ("months", -9) else v for k, v in row.items()} for row in rows]
        expected = self.check(base, rows, [classify(base, row) for row in plain])
        flags = [row | {"member": row["member"] and True} for row in rows]
        self.in_each_database({"months": "INTEGER", "temp": "INTEGER", "member": "BOOLEAN"}, flags, expected)
        with self.assertRaisesRegex(sqlite3.OperationalError, "no such column: temp"):
            by_sqlite(self.export("sql"), {"months": DOUBLE, "member": DOUBLE}, rows)

    def test_dates_in_terms(self):
        shapes = [{}, {"above": "2023-01-15"}, {"below": "2000-02-29 12:30"}]
        terms = [{"weight": 0.3, "column": "d", "missing_as": "2024-01-01", **shape} for shape in shapes]
        base = scored({"s": {"terms": terms}}, [], {"score": "s"})
        days = ["1900-03-01", "1969-12-31", "2000-02-29", "2023-01-16", "2100-02-28", None]
        times = ["2024-02-29T11:59", "1965-12-01 23:59:59.25", "2023-01-15 00:00:01.0019"]
        rows = [{"d": cell} for cell in days + times]
        expected = self.check(base, rows)
        self.in_each_database({"d": "TIMESTAMP"}, rows, expected)
        self.in_each_database({"d": "DATE"}, rows[: len(days)], expected[: len(days)])
        self.in_each_database({"d": "TEXT"}, [{"d": ""}, {"d": "2024-02-29T11:59:00Z"}], expected[5:7])

    def test_awkward_names_stay_text(self):
        names = [*AWKWARD, "score_s", "s"]
        sums = {name: {"terms": [{"weight": 2, "column": name, "missing_as": 0}]} for name in names}
        rules = [([on_score(name, ">=", 2)], name) for name in names]
        decision = {"class": " ".join(AWKWARD), "threshold": 0.1}
        rows = [{name: int(name == chosen) for name in names} for chosen in names]
        self.check(scored(sums, rules, None, standalone=True, decision=decision), rows, names)
        for language in ("text", "markdown", "sql", "python", "c"):
            self.assertIn("from a probability of 0.1", self.export(language))

    def test_thousands_of_rules_and_terms(self):
        chance = random.Random(1)
        rows = random_rows(chance, 12)
        self.check(scored({"s": random_score(chance, 1100)}, [], {"score": "s"}), rows)
        cuts = [[premise("x", ">=", i), on_score("s", "<", i + 1)] for i in range(2200)]
        rules = [(premises, "even" if i % 2 == 0 else f"odd{i % 240}") for i, premises in enumerate(cuts)]
        sums = {"s": {"terms": [{"weight": 1, "column": "x", "missing_as": 0}]}}
        rows = [{"x": x} for x in (-1, 0, 239, 2199)]
        self.check(scored(sums, rules, "none"), rows, ["none", "even", "odd239", "odd39"])
        self.check(scored(sums, rules, None, standalone=True), rows, [None, "even", "odd239", "odd39"])
