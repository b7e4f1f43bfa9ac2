"""Rule bases and rows for the tests of predict, evaluate and export, with an evaluator of their own."""

import csv
import io
import json
import math
from datetime import datetime, timedelta

AWKWARD = [
    'say "hi"',
    "it's, really",
    "back\\slash\\",
    "*/ int x; /*",
    "<script>alert(1)</script>",
    "two\nlines",
    "crème brûlée",
    "'); DROP TABLE t; --",
    '""" + str(1) + """',
    "{{rules}} {0} %s ??/",
    "a | `b` [c](d)",
]


def premise(column, op, operand=None, or_missing=False):
    key = {"<": "value", ">=": "value", "in": "values", "not_in": "values"}.get(op)
    return {"column": column, "op": op, **({key: operand, "or_missing": or_missing} if key else {})}


def rule_base(rules, otherwise, **more):
    """`rules` are pairs of premises and a class."""
    listed = [{"if": premises, "then": then} for premises, then in rules]
    return {"format": "rulegen-rules", "version": 1, "rules": listed, "else": otherwise, **more}


def holds(test, cell):
    if test["op"] in ("missing", "present"):
        return (cell is None) == (test["op"] == "missing")
    if cell is None:
        return test.get("or_missing", False)
    if "value" in test:
        return (cell < test["value"]) == (test["op"] == "<")
    return (cell in test["values"]) == (test["op"] == "in")


def all_hold(base, premises, row):
    return all(
        holds(test, score(base, test["score"], row) if "score" in test else row[test["column"]]) for test in premises
    )


def as_number(cell):
    """A date counts as days since 1970, to the millisecond."""
    if not isinstance(cell, str):
        return cell
    return (datetime.fromisoformat(cell) - datetime(1970, 1, 1)) // timedelta(milliseconds=1) / 86_400_000


def term_value(term, row):
    if "column" not in term:
        return term["weight"]
    cell = row[term["column"]]
    value = as_number(term["missing_as"] if cell is None else cell)
    if "above" in term:
        value = max(0, value - as_number(term["above"]))
    if "below" in term:
        value = max(0, as_number(term["below"]) - value)
    return term["weight"] * value


def score(base, name, row):
    total = float(base["scores"][name].get("constant", 0))
    for term in base["scores"][name]["terms"]:
        total += term_value(term, row) if all_hold(base, term.get("if", []), row) else 0
    return total


def classify(base, row):
    """A class, a number, or None for an undecided row. A missing cell is None."""
    given = (rule["then"] for rule in base["rules"] if all_hold(base, rule["if"], row))
    if base.get("standalone"):
        classes = set(given)
        return classes.pop() if len(classes) == 1 else None
    answer = next(given, base["else"])
    return score(base, answer["score"], row) if isinstance(answer, dict) else answer


def around(threshold):
    return [math.nextafter(threshold, -math.inf), threshold, math.nextafter(threshold, math.inf)]


def csv_text(rows):
    out = io.StringIO()
    writer = csv.DictWriter(out, rows[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def json_text(base):
    return json.dumps(base, indent=1)
