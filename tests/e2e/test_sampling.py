"""What the search is shown and what it recommends, on tables whose right rules are known."""

import random

from runs import RunTest, classify, read_rows
from support import SOURCE

ENOUGH = {"search__generations": 40, "sample__queries": 40000, "islands__count": 4}
LOANS = SOURCE / "configs/data/loans.csv"


def columns_used(base):
    return {premise["column"] for rule in base["rules"] for premise in rule["if"]}


class SamplingTest(RunTest):
    def table(self, count, make_row, name="table.csv"):
        chance = random.Random(1)
        return self.write_rows(name, [make_row(chance, i) for i in range(count)])

    def test_dummies_of_one_category_are_never_set_together(self):
        def row(chance, _):
            x, member = round(chance.uniform(0, 10), 2), chance.randrange(2)
            plan, region = chance.choice("abcd"), chance.choice("uvwxyz")
            dummies = {f"plan_{p}": int(plan == p) for p in "bcd"} | {f"region_{r}": int(region == r) for r in "uvwxyz"}
            yes = (plan == "b" and x >= 5) or (member and region == "u")
            return {"x": x, "member": member, **dummies, "y": "yes" if yes else "no"}

        done = self.small_run(data=self.table(800, row), **ENOUGH)
        self.assertEqual(self.json("out/rules.json")["premises"], 4)
        self.assertRegex(done.stdout, r"plan = b and x >= [45]")
        self.assertIn("member and region = u", done.stdout)

    def test_every_rule_decides_a_training_row(self):
        def animal(chance, i):
            kind = random.Random(i % 7)
            traits = {f"trait{t}": int((kind.random() < 0.5) != (chance.random() < 0.12)) for t in range(14)}
            return {**traits, "kind": f"kind{i % 7}"}

        self.small_run(data=self.table(101, animal), data__test_fraction=0, rules__max_total_premises=48, **ENOUGH)
        for member in self.json("out/front.json")["members"]:
            self.assertGreater(min(member["figures"]["rows"]), 0)

    def test_a_fidelity_is_claimed_only_if_new_patients_bear_it_out(self):
        def visit(chance, i):
            patient = random.Random(i // 10)
            cells = {f"x{c}": round(patient.random() + chance.gauss(0, 0.002), 4) for c in range(4)}
            return {"patient": f"p{i // 10}", **cells, "answer": patient.choice(["ill", "well"])}

        keys = {"data__group": "patient", "data__answers": "answer", "rules__max_total_premises": 64, **ENOUGH}
        done = self.small_run(data=self.table(400, visit), rules__min_fidelity=0.95, code=3, **keys)
        self.assertIn("No rule base reaches rules.min_fidelity", done.stdout)

    def test_the_order_of_the_columns_changes_no_rule(self):
        rows = read_rows(LOANS)[:600]
        self.small_run(data=self.write_rows("one.csv", rows), out="one", data__target="outcome")
        backwards = [dict(reversed(row.items())) for row in rows]
        self.small_run(data=self.write_rows("other.csv", backwards), out="other", data__target="outcome")
        self.assertEqual(self.json("one/front.json")["members"], self.json("other/front.json")["members"])

    def test_a_rare_class_gives_its_rule_with_no_setting(self):
        for count, high, low in ((4000, 0.2, 0.01), (60000, 0.004, 0.0001)):

            def patient(chance, _, high=high, low=low):
                age = chance.randint(20, 84)
                ill = chance.random() < (high if age >= 70 else low)
                return {"age": age, "z": round(chance.random(), 2), "ill": "yes" if ill else "no"}

            self.small_run("--overwrite", data=self.table(count, patient))
            base = self.json("out/rules.json")
            self.assertEqual(columns_used(base), {"age"})
            self.assertEqual([classify(base, {"age": age}) for age in ("64", "75")], ["no", "yes"])

    def test_a_model_that_flags_nothing_needs_labels_or_a_cut_off(self):
        def applicant(chance, _):
            debt = chance.randrange(100)
            return {"debt": debt, "age": chance.randint(20, 70), "score": (debt + 0.5) / 400}

        table = self.table(300, applicant)
        self.small_run("--threshold", 0.1, data=table, data__answers="score", decision__class="decline")
        rules = self.json("out/rules.json")
        self.assertEqual([classify(rules, {"debt": debt}) for debt in ("35", "45")], ["not decline", "decline"])
        done = self.small_run(data=table, out="none", data__answers="score", decision__class="decline", code=2)
        self.assertRegex(done.stderr, r"runs from 0\.00\d+ to 0\.2\d+.*decision\.threshold")

    def test_a_default_run_says_when_a_score_would_do_much_better(self):
        def row(chance, _):
            cells = {f"x{c}": round(chance.random(), 3) for c in range(6)}
            return {**cells, "sum": "high" if sum(cells.values()) > 3 else "low", "box": cells["x0"] > 0.5}

        table = self.table(1500, row)
        done = self.small_run(data=table, data__target="sum", data__ignore="box", **ENOUGH)
        self.assertIn("Try --scores", done.stdout)
        done = self.small_run(data=table, out="box", data__target="box", data__ignore="sum", **ENOUGH)
        self.assertNotIn("--scores", done.stdout)

    def test_decisions_that_catch_a_rare_label_are_no_weak_model(self):
        def applicant(chance, _):
            debt = chance.randrange(100)
            bad = chance.random() < (0.35 if debt >= 75 else 0.02)
            coin = chance.random() < 0.25
            calls = {"risk": "decline" if debt >= 75 else "accept", "coin": "decline" if coin else "accept"}
            return {"debt": debt, **calls, "y": "bad" if bad else "good"}

        table = self.table(2000, applicant)
        for answers, other in (("risk", "coin"), ("coin", "risk")):
            done = self.small_run(data=table, out=answers, data__answers=answers, data__ignore=other, data__target="y")
            self.assertEqual("is not clearly above" in done.stdout + done.stderr, answers == "coin")

    def test_a_linear_model_is_recommended_its_own_terms_and_no_more(self):
        def row(chance, _):
            a, b, c, d = (round(chance.uniform(0, 100), 1) for _ in range(4))
            return {"a": a, "b": b, "c": c, "d": d, "price": round(1.2345 * a - 0.7654 * b + 0.4567 * c, 3)}

        self.small_run(data=self.table(1000, row), data__answers="price", search__generations=100)
        self.assertEqual(self.json("out/rules.json")["premises"], 3)

