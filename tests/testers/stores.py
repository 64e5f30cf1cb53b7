"""SQLite, DuckDB and a PostgreSQL of its own, each holding one table called data."""

import csv
import io
import os
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import psycopg2

FAILURES = sqlite3.Error, duckdb.Error, psycopg2.Error


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


class Store:
    def __init__(self, name: str, cursor: Any) -> None:
        self.name = name
        self.cursor = cursor

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        self.cursor.execute(query)
        return self.cursor.fetchall()

    def create(self, types: dict[str, str]) -> None:
        self.cursor.execute("DROP TABLE IF EXISTS data")
        columns = ", ".join(f"{quoted(name)} {kind}" for name, kind in types.items())
        self.cursor.execute(f"CREATE TABLE data ({columns})")

    def load_csv(self, path: Path) -> None:
        """As the database's own reader does. Only DuckDB's guesses types."""
        with path.open(newline="") as file:
            header, *rows = csv.reader(file)
        self.create(dict.fromkeys(header, "TEXT"))
        if self.name == "sqlite":
            self.cursor.executemany(
                f"INSERT INTO data VALUES ({','.join('?' * len(header))})", rows
            )
        elif self.name == "duckdb":
            reader = "read_csv(?, header = true, delim = ',', quote = '\"', escape = '\"')"
            self.cursor.execute(f"CREATE OR REPLACE TABLE data AS FROM {reader}", [str(path)])
        else:
            with path.open() as file:
                self.cursor.copy_expert("COPY data FROM STDIN CSV HEADER", file)

    def load_frame(self, frame: pd.DataFrame) -> None:
        """With the types that pandas gives."""
        if self.name == "sqlite":
            frame.to_sql("data", self.cursor.connection, index=False, if_exists="replace")
        elif self.name == "duckdb":
            self.cursor.register("frame", frame)
            self.cursor.execute("CREATE OR REPLACE TABLE data AS FROM frame")
        else:
            kinds = {"b": "BOOLEAN", "i": "BIGINT", "f": "DOUBLE PRECISION"}
            types = {name: kinds.get(cells.dtype.kind, "TEXT") for name, cells in frame.items()}
            self.create(types | dict.fromkeys(frame.select_dtypes("float32"), "REAL"))
            text = io.StringIO(frame.to_csv(index=False))
            self.cursor.copy_expert("COPY data FROM STDIN CSV HEADER", text)


@contextmanager
def postgres() -> Iterator[Any]:
    """A server on a socket in a temporary folder. It refuses to run as root."""
    tools = sorted(Path("/usr/lib/postgresql").glob("*/bin"))[-1]
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(tool: str, *words: str) -> None:
            command = [tools / tool, "-D", f"{folder}/data", *words]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-A", "trust", "-U", "svmip", "-E", "UTF8", "--locale", "C.UTF-8", "-N")
        options = f"-k {folder} -c listen_addresses= -c fsync=off"
        run("pg_ctl", "-o", options, "-l", f"{folder}/log", "-w", "start")
        try:
            connection = psycopg2.connect(host=folder, user="svmip", dbname="postgres")
            connection.autocommit = True
            yield connection.cursor()
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


@contextmanager
def all_stores() -> Iterator[list[Store]]:
    with postgres() as cursor:
        yield [
            Store("sqlite", sqlite3.connect(":memory:").cursor()),
            Store("duckdb", duckdb.connect(config={"memory_limit": "1GB"})),
            Store("postgresql", cursor),
        ]
