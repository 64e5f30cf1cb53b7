"""What the benchmarks of the program share. Each is run as

python NAME.py FOLDER DATA [--only REGEX] [--seconds 60] [--docs docs/benchmarks.md]

It resumes from FOLDER, and needs svmip on the path, with the packages of SCIP and CPLEX.
"""

import argparse
import json
import os
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from pages import publish


def start(*words: object) -> subprocess.Popen:
    command = ["svmip", *map(str, words), "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def finish(process: subprocess.Popen) -> dict:
    """Its result, with its processor time as `work`."""
    output = process.stdout.read()
    usage = os.wait4(process.pid, 0)[2]
    return {**json.loads(output or "{}"), "work": usage.ru_utime + usage.ru_stime}


def gap(result: dict) -> float:
    if result.get("objective") is None:
        return float("inf")
    return 1 - max(result["bound"] or 0, 0) / result["objective"]


def proved(result: dict | None) -> bool:
    return bool(result) and result.get("status") == "optimal"


def cell(result: dict | None) -> str:
    if result is None:
        return ""
    if proved(result):
        return f"**{result['seconds']:.3g} s**"
    if result.get("objective") is None:
        return "none"
    return "no bound" if result["bound"] is None else f"{100 * gap(result):.1f}%"


class Bench:
    def __init__(self) -> None:
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("folder", type=Path)
        parser.add_argument("data", type=Path)
        parser.add_argument("--only", default="")
        parser.add_argument("--seconds", type=float, default=60)
        parser.add_argument("--docs", type=Path)
        parser.parse_args(namespace=self)
        self.folder.mkdir(parents=True, exist_ok=True)

    def kept(self, name: str, work: Callable[[], dict]) -> dict | None:
        path = self.folder / f"{name.replace(' ', '-')}.json"
        if not path.exists() and re.search(self.only, name):
            path.write_text(json.dumps(result := work()))
            print(name, cell(result), flush=True)
        return json.loads(path.read_text()) if path.exists() else None

    def run(self, name: str, *words: object, threads: int = 2) -> dict | None:
        return self.kept(name, lambda: finish(start(*words, "--threads", threads)))

    def publish(self, name: str, rows: Callable[["Bench"], Iterator[str]]) -> None:
        publish(name, "".join(f"{line}\n" for line in rows(self)), self.docs)
