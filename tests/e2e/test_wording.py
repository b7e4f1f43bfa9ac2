"""Dummies, yes/no columns and dates are shown as words, while the rules run on the table's own columns."""

from rule_cases import csv_rows, json_text, premise, rule_base
from support import ProgramTest

RULES = [
    ([premise("region_a", "<", 1), premise("member", ">=", 1), premise("region_b", "<", 1)], "far"),
    ([premise("plan_plus", "in", ["True"]), premise("signup", ">=", "2023-01-15")], "new"),
    ([premise("member", "<", 1)], "guest"),
]
WORDS = ["region not in {a, b} and member", "plan = plus and signup >= 2023-01-15", "not member"]
GROUPS = [
    {"name": "region", "columns": ["region_a", "region_b", "region_c"], "values": ["a", "b", "c"], "complete": False},
    {"name": "plan", "columns": ["plan_plus", "plan_pro"], "values": ["plus", "pro"], "complete": True},
]
TABLE = """region_a,region_b,region_c,member,plan_plus,signup
0,0,1,1,False,2020-01-01
0,0,0,1,False,2020-01-01
1,0,0,1,True,2023-02-01
1,0,0,0,True,2023-01-14
"""


class WordingTest(ProgramTest):
    def test_each_command_words_the_rules_alike(self):
        base = rule_base(RULES, "plain", version=2, one_hot_groups=GROUPS, yes_no_columns=["member"])
        self.write("rules.json", json_text(base))
        self.write("t.csv", TABLE)
        for arguments in (
            ("export", "rules.json", "--to", "text"),
            ("export", "rules.json", "--to", "markdown"),
            ("evaluate", "rules.json", "t.csv"),
        ):
            text = self.rulegen(*arguments).stdout.replace("**", "")
            for words in WORDS:
                self.assertIn(words, text)
        self.assertEqual(
            [row["because"] for row in csv_rows(self.rulegen("predict", "rules.json", "t.csv", "--explain").stdout)],
            [
                "member [yes] and region not in {a, b} [c]",
                "member [yes] and region not in {a, b} [other]",
                "plan = plus [plus] and region = a [a] and signup >= 2023-01-15 [2023-02-01]",
                "not member [no] and signup < 2023-01-15 [2023-01-14]",
            ],
        )

    def test_a_run_words_its_rules(self):
        def line(i):
            plan, member, day = i % 3, i // 3 % 2, 1 + i * 5 % 28
            dummies = ",".join(str(int(plan == level)) for level in range(3))
            return f"{dummies},{member},2023-02-{day:02},{'yes' if plan == 1 and member and day > 14 else 'no'}\n"

        self.write("t.csv", "plan_basic,plan_plus,plan_pro,member,signup,y\n" + "".join(map(line, range(840))))
        quick = ("--set", "search.generations=20", "--set", "data.keep=signup")
        text = self.rulegen("run", "--data", "t.csv", "--out", "out", *quick).stdout
        exported = self.rulegen("export", "out/rules.json", "--to", "text").stdout
        for shown in (text, exported):
            self.assertRegex(shown, r"plan !?= plus")
            self.assertRegex(shown, r"signup (<|>=) 2023-02-1")
            self.assertNotRegex(shown, r"plan_|member [<>]")
        page = (self.folder / "out/report.html").read_text()
        self.assertRegex(page, r"<b>plan</b> is (not )?<q>plus</q>")
        self.assertRegex(page, r"<b>signup</b> is (before|on or after) 2023-02-1")
