"""Runs an SQL expression on a table in SQLite, in a private PostgreSQL and in DuckDB."""

import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from support import wait_for


def sql_name(name):
    return '"' + name.replace('"', '""') + '"'


def sql_text(cell):
    return "NULL" if cell is None else "'" + str(cell).replace("'", "''") + "'"


def table_sql(types, rows):
    """Creates the table t, with the rows' order in row_order. Each database converts the cells from their text."""
    columns = ", ".join(f"{sql_name(name)} {kind}" for name, kind in types.items())
    values = ", ".join(f"({i}, {', '.join(sql_text(row[name]) for name in types)})" for i, row in enumerate(rows))
    return f"CREATE TEMPORARY TABLE t(row_order INTEGER, {columns}); INSERT INTO t VALUES {values};"


def by_sqlite(expression, types, rows):
    """Cells are bound with their Python types, as pandas does: True becomes 1, and NaN becomes NULL."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE t({', '.join(f'{sql_name(name)} {kind}' for name, kind in types.items())})")
        cells = [[row[name] for name in types] for row in rows]
        database.executemany(f"INSERT INTO t VALUES ({','.join('?' * len(types))})", cells)
        return [label for (label,) in database.execute(f"SELECT {expression} FROM t ORDER BY rowid")]


def by_duckdb(expression, types, rows):
    import duckdb

    with duckdb.connect() as database:
        database.execute(table_sql(types, rows))
        return [label for (label,) in database.execute(f"SELECT {expression} FROM t ORDER BY row_order").fetchall()]


def postgres_programs():
    """The folder of the server's programs, which Debian keeps off the PATH; None without them."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class Postgres:
    """A server of the test's own. It listens only on a Unix socket in its folder."""

    def __init__(self, add_cleanup):
        self.programs = postgres_programs()
        folder = tempfile.TemporaryDirectory(prefix="rulegen-postgres-")
        add_cleanup(folder.cleanup)
        self.folder = folder.name
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        options = {"cwd": self.folder, "env": self.environment}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        create = [self.programs / "initdb", "data", "--no-sync", "--auth=trust", "-U", "test", "-EUTF8", "--locale=C"]
        subprocess.run(create, capture_output=True, check=True, **options)
        start = [self.programs / "postgres", "-D", "data", "-h", "", "-k", self.folder, "-F"]
        server = subprocess.Popen(start, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
        add_cleanup(server.wait)
        add_cleanup(server.terminate)
        wait_for(lambda: server.poll() is not None or self.psql("SELECT 1;").returncode == 0, "PostgreSQL", 0.1)

    def psql(self, script):
        connection = ["-h", self.folder, "-U", "test", "-d", "postgres"]
        return subprocess.run(
            [self.programs / "psql", "-XqAt", "-v", "ON_ERROR_STOP=1", *connection],
            env=self.environment | {"PGCLIENTENCODING": "UTF8", "PGTZ": "UTC"},
            input=script,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    def __call__(self, expression, types, rows):
        done = self.psql(f"{table_sql(types, rows)} SELECT json_agg({expression} ORDER BY row_order) FROM t;")
        if done.returncode != 0:
            raise AssertionError(done.stderr)
        return json.loads(done.stdout, parse_int=float)
