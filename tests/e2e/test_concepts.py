"""Tables made from a known rule. The front must hold that rule, or one as short that is right on every row."""

import itertools
import random

from runs import RunTest, classify

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def monk_1():
    """All 432 robots. The class is a1 = a2 or a5 = 1."""
    for a in itertools.product("123", "123", "12", "123", "1234", "12"):
        yield {f"a{i}": value for i, value in enumerate(a, 1)} | {
            "class": "yes" if a[0] == a[1] or a[4] == "1" else "no"
        }


def has_line(board, player):
    return any(all(board[square] == player for square in line) for line in LINES)


def tic_tac_toe():
    """The 958 boards on which a game ends when x starts. The class is whether x has won."""
    boards, ended = {"b" * 9}, set()
    for player in "xoxoxoxox":
        boards = {board[:i] + player + board[i + 1 :] for board in boards - ended for i in range(9) if board[i] == "b"}
        ended |= {board for board in boards if has_line(board, player) or "b" not in board}
    for board in sorted(ended):
        yield {f"s{i}": mark for i, mark in enumerate(board)} | {"class": "won" if has_line(board, "x") else "not won"}


class ConceptTest(RunTest):
    def wrong_rows(self, rows, premises, *options):
        """How many of `rows` the largest member within `premises` gets wrong, after a run on train.csv."""
        self.rulegen("run", "--data", "train.csv", "--out", "out", "--overwrite", *options)
        base = [member for member in self.json("out/front.json")["members"] if member["premises"] <= premises][-1]
        return sum(classify(base, row) != row["class"] for row in rows)

    def test_monk_1_within_7_premises_from_half_its_rows(self):
        rows = list(monk_1())
        self.write_rows("train.csv", random.Random(1).sample(rows, 216))
        self.assertEqual(self.wrong_rows(rows, 7, "--set", "data.categorical=a1,a2,a3,a4,a5,a6"), 0)

    def test_tic_tac_toe_within_24_premises(self):
        rows = list(tic_tac_toe())
        self.assertEqual((len(rows), sum(row["class"] == "won" for row in rows)), (958, 626))
        self.write_rows("train.csv", random.Random(1).sample(rows, len(rows)))
        # Some seeds miss a few boards, and which ones do depends on the compiler.
        self.assertIn(0, (self.wrong_rows(rows, 24, "--seed", seed) for seed in (1, 2, 3, 4)))
