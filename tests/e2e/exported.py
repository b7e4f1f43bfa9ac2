"""Runs exported code for real: in databases, in Python and through a C compiler."""

import ast
import itertools
import json
import math
import re
import subprocess
import sys
from importlib.util import find_spec

from databases import Postgres, by_duckdb, by_sqlite, postgres_programs
from rule_cases import classify, csv_rows, csv_text, json_text
from support import ProgramTest

DOUBLE = "DOUBLE PRECISION"
PYTHON_DRIVER = "import json, sys, rules; print(json.dumps([rules.predict(row) for row in json.load(sys.stdin)]))"
C_DRIVER = """#include <stdio.h>
#include "rules.c"
static const struct rulegen_row rows[] = {%s};
int main(void) {
  for (size_t i = 0; i < sizeof rows / sizeof *rows; ++i) {
    %s;
    putchar(0);
  }
}
"""
C_PRINT_CLASS = 'const char *name = rulegen_predict(&rows[i]); fputs(name ? name : "", stdout)'
C_PRINT_NUMBER = 'printf("%.17g", rulegen_predict(&rows[i]))'


def typed(base, texts):
    """Printed answers as numbers, or as classes with None for an empty one."""
    gives_numbers = not isinstance(base["else"], str | None)
    return [float(text) if gives_numbers else text or None for text in texts]


def c_value(cell, numeric):
    if numeric:
        return "NAN" if cell is None else float(cell).hex()
    return "NULL" if cell is None else '"' + "".join(f"\\{byte:03o}" for byte in str(cell).encode()) + '"'


def combinations(cells):
    return [dict(zip(cells, values, strict=True)) for values in itertools.product(*cells.values())]


def sql_types(rows):
    return {name: "TEXT" if any(isinstance(row[name], str) for row in rows) else DOUBLE for name in rows[0]}


class ExportedTest(ProgramTest):
    c_options = ()

    @classmethod
    def setUpClass(cls):
        cls.databases = {"SQLite": by_sqlite}
        if postgres_programs():
            cls.databases["PostgreSQL"] = Postgres(cls.addClassCleanup)
        if find_spec("duckdb"):
            cls.databases["DuckDB"] = by_duckdb

    def export(self, language):
        return self.rulegen("export", "rules.json", "--to", language).stdout

    def tool(self, *command, stdin=""):
        done = subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def in_each_database(self, types, rows, expected):
        for name, run in self.databases.items():
            with self.subTest(name, types=types):
                self.assertEqual(run(self.export("sql"), types, rows), expected)

    def by_python_source(self, imports, rows):
        """`rows` is an expression, so that its cells may have any type."""
        self.write("rules.py", self.export("python"))
        script = f"import json, rules, {imports}; print(json.dumps([rules.predict(row) for row in {rows}]))"
        return json.loads(self.tool(sys.executable, "-B", "-c", script))

    def by_python(self, rows):
        self.write("rules.py", self.export("python"))
        return json.loads(self.tool(sys.executable, "-BW", "error", "-c", PYTHON_DRIVER, stdin=json.dumps(rows)))

    def by_c(self, base, rows):
        source = self.export("c")
        declared = re.findall(r'^  (double |const char \*)x_\w*; /\* (".*")', source, re.MULTILINE)
        names = (ast.literal_eval("b" + name.replace("\\?", "?")).decode() for _, name in declared)
        fields = {name: kind == "double " for name, (kind, _) in zip(names, declared, strict=True)}
        cells = (", ".join(c_value(row[name], numeric) for name, numeric in fields.items()) for row in rows)
        printing = C_PRINT_NUMBER if "double rulegen_predict" in source else C_PRINT_CLASS
        self.write("rules.c", source)
        self.write("main.c", C_DRIVER % (",\n".join(f"{{{row or 0}}}" for row in cells), printing))
        strict = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
        self.tool("cc", *strict, *self.c_options, "main.c", "-o", "main")
        return typed(base, self.tool("./main").split("\0")[:-1])

    def by_predict(self, model):
        rows = csv_rows(self.rulegen("predict", model, "rows.csv").stdout)
        return typed(json.loads((self.folder / model).read_text()), [row["prediction"] for row in rows])

    def check(self, base, rows, expected=None):
        expected = expected or [classify(base, row) for row in rows]
        self.write("rules.json", json_text(base))
        self.write("rows.csv", csv_text([{"number": i, **row} for i, row in enumerate(rows)]))
        self.write("again.json", self.export("json"))
        with_nan = [{name: math.nan if cell is None else cell for name, cell in row.items()} for row in rows]
        self.assertEqual(self.by_predict("rules.json"), expected)
        self.assertEqual(self.by_predict("again.json"), expected)
        self.in_each_database(sql_types(rows), rows, expected)
        self.assertEqual(self.by_python(rows + with_nan), expected * 2)
        self.assertEqual(self.by_c(base, rows), expected)
        return expected
