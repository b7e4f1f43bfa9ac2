"""Held-out figures are honest, and no result names a person."""

import random

from runs import RunTest, read_rows


def visits(with_identifier, noise):
    """Twelve rows for each of 150 patients, whose label is a coin's."""
    draw = random.Random(1)
    rows = []
    for patient in range(150):
        traits, ill = [draw.gauss(0, 1) for _ in range(6)], draw.choice(["yes", "no"])
        for _ in range(12):
            cells = {f"m{i}": round(trait + draw.gauss(0, noise), 2) for i, trait in enumerate(traits)}
            rows.append({**({"patient_id": 10000 + 7 * patient} if with_identifier else {}), **cells, "ill": ill})
    draw.shuffle(rows)
    return rows


class HeldOutTest(RunTest):
    def network_accuracy(self, rows, **keys):
        self.write_rows("table.csv", rows)
        self.small_run("--overwrite", data="table.csv", **keys)
        return self.json("out/metrics.json")["test"]["network_accuracy"]

    def test_a_patients_visits_stay_on_one_side(self):
        self.assertLess(self.network_accuracy(visits(True, 0.02)), 0.75)
        self.assertGreater(self.network_accuracy(visits(True, 0.02), data__group="none"), 0.9)

    def test_copies_stay_on_one_side(self):
        self.assertLess(self.network_accuracy(visits(False, 0)), 0.75)

    def test_the_training_table_is_no_test_table(self):
        self.write_rows("table.csv", [{"x": i * 37 % 101 / 4, "y": int(i * 37 % 101 > 40)} for i in range(101)])
        self.small_run("--test", "table.csv", data="table.csv")
        report = self.contents()["report.html"].decode()
        self.assertIn("repeat training rows", report)
        self.assertNotIn("played no part", report)

    def test_no_result_names_a_person(self):
        draw = random.Random(2)
        people = [draw.randrange(90) for _ in range(500)]
        rows = [
            {
                "first": f"Zelda{person}",
                "contact": f"zelda{person}@example.org",
                "referrer": f"Zelda R{person}" if person < 30 else "none",
                "age": 20 + person % 50,
                "result": "positive" if person % 50 > 30 else "negative",
            }
            for person in people
        ]
        self.write_rows("table.csv", rows)
        done = self.small_run(data="table.csv")
        self.assertNotIn("zelda", (done.stdout + done.stderr + self.rulegen("inspect", "table.csv").stdout).lower())
        for name, content in self.contents().items():
            self.assertNotIn(b"zelda", content.lower(), name)

    def test_a_kept_date_gets_one_threshold_that_later_files_share(self):
        days = [(year, month, day) for year in (2022, 2023) for month in range(1, 13) for day in (3, 9, 17, 25)]
        labels = ["new" if date >= (2023, 4, 1) else "old" for date in days]
        for name, form in (("table.csv", "{2}/{1}/{0}"), ("later.csv", "{0}-{1:02}-{2:02}")):
            self.write_rows(name, [{"signup": form.format(*d), "y": y} for d, y in zip(days, labels, strict=True)])
        self.small_run(data="table.csv", data__keep="signup", data__test_fraction=0)
        self.assertEqual([len(rule["if"]) for rule in self.json("out/rules.json")["rules"]], [1])
        self.write("said.csv", self.rulegen("predict", "out/rules.json", "later.csv").stdout)
        said = [row["prediction"] for row in read_rows(self.folder / "said.csv")]
        self.assertLessEqual(sum(a != b for a, b in zip(said, labels, strict=True)), 2)
