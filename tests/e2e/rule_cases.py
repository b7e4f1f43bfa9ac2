"""Rule bases and rows for the tests of predict, evaluate and export, with an evaluator of their own."""

import csv
import io
import json
import math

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


def classify(base, row):
    """A missing cell is None."""
    fired = (rule for rule in base["rules"] if all(holds(test, row[test["column"]]) for test in rule["if"]))
    return next((rule["then"] for rule in fired), base["else"])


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
