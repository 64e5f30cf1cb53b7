"""What it costs to keep a proof, to kill it and to spread it, and how well its work is foreseen.

program.py says how to run it.
"""

import random
import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

from program import Bench, finish, start

KILLS, SHARDS, RUNS = 20, 64, 3
# The proofs of `make bench` that take over 10 s, less those of svmip2, which repeat svmip1's.
LONG = [
    *[(name, "milpsvm-rl") for name in ("pima1", "heart1", "wpbc1", "ionosphere1", "sonar1")],
    *[("n200d10B1", name) for name in ("svmip1", "gsvm1-rl", "milpsvm-rl")],
    *[("n500d10B1", name) for name in ("svmip1", "gsvm2-rl", "milpsvm-rl")],
]


def problem(bench: Bench, name: str, formulation: str) -> list:
    options = ["-f", formulation, "-C", 10 if formulation == "gsvm2-rl" else 1, "--scale", "none"]
    return ["train", bench.data / f"benchmark/{name}.csv", *options]


def whole(bench: Bench, name: str, formulation: str) -> dict | None:
    words = problem(bench, name, formulation)
    return bench.run(
        f"{name} {formulation} whole", *words, "--solver", "spatial", "--time-limit", 900
    )


def afresh(bench: Bench, name: str) -> list:
    shutil.rmtree(bench.folder / "proof", ignore_errors=True)
    return [*problem(bench, name, "svmip1"), "--checkpoint", bench.folder / "proof"]


def killed(bench: Bench, seconds: float) -> dict:
    words, draw = [*afresh(bench, "pima1"), "--threads", 2], random.Random(1)
    moments = sorted(draw.uniform(0, seconds) for _ in range(KILLS))
    work = 0.0
    for earlier, moment in zip([0, *moments], moments, strict=False):
        process = start(*words)
        time.sleep(moment - earlier)
        process.kill()
        work += finish(process)["work"]
    last = finish(start(*words))
    return {**last, "work": work + last["work"]}


def stopping_rows(bench: Bench) -> Iterator[str]:
    words = [*problem(bench, "pima1", "svmip1"), "--time-limit", 900]
    plain, kept = [], []
    for k in range(RUNS):
        plain.append(bench.run(f"pima1 plain {k}", *words))
        kept.append(bench.run(f"pima1 kept {k}", *afresh(bench, "pima1")))
    if not all(plain + kept):
        return
    runs = {"No checkpoint": plain, "`--checkpoint`": kept}
    best = {name: min(each, key=lambda run: run["seconds"]) for name, each in runs.items()}
    first = best["No checkpoint"]
    best[f"Killed {KILLS} times"] = bench.kept(
        "pima1 killed", lambda: killed(bench, first["seconds"])
    )
    yield "| Run | Status | Objective | Nodes | Time | Processor time |\n|---|---|--:|--:|--:|--:|"
    for name, run in best.items():
        seconds = f"{run['seconds']:.2f} s" if name in runs else ""
        yield (
            f"| {name} | {run['status']} | {run['objective']:.4f} | {run['nodes']:,} | {seconds} "
            f"| {run['work']:.1f} s |"
        )


def in_shards(bench: Bench) -> dict:
    words = [*afresh(bench, "n500d10B1"), "--threads", 1]
    # With the split made first, its time is not counted as a shard's.
    process = start(*words, "--shard", f"1/{SHARDS}")
    while not (bench.folder / "proof/split-1.checkpoint").exists():
        time.sleep(0.01)
    process.kill()
    split = finish(process)["work"]
    with ThreadPoolExecutor(2) as pool:
        shards = [f"{k}/{SHARDS}" for k in range(1, SHARDS + 1)]
        works = list(pool.map(lambda k: finish(start(*words, "--shard", k))["work"], shards))
    return {**finish(start(*words)), "split": split, "shards": works}


def shard_rows(bench: Bench) -> Iterator[str]:
    one = whole(bench, "n500d10B1", "svmip1")
    many = bench.kept("n500d10B1 shards", lambda: in_shards(bench))
    if not (one and many):
        return
    shards = many["shards"]
    total = many["split"] + sum(shards) + many["work"]
    yield "| | Processor time | Ratio |\n|---|--:|--:|"
    yield f"| One search, to {one['objective']:.4f}, {one['status']} | {one['work']:.1f} s | |"
    yield (
        f"| All that follows, to {many['objective']:.4f}, {many['status']} | {total:.1f} s "
        f"| {total / one['work']:.2f} of one search |"
    )
    yield f"| The first rule and the split | {many['split']:.2f} s | |"
    yield f"| The mean shard | {mean(shards):.2f} s | |"
    longest = max(shards)
    yield f"| The longest shard | {longest:.2f} s | {longest / mean(shards):.2f} of the mean |"
    yield f"| The last call | {many['work']:.2f} s | |"


def estimate_rows(bench: Bench) -> Iterator[str]:
    yield "| Set | Formulation | Work that was left | Estimate | Ratio |\n|---|---|--:|--:|--:|"
    for name, formulation in LONG:
        words = [*problem(bench, name, formulation), "--solver", "spatial", "--time-limit", 8.5]
        begun = bench.run(f"{name} {formulation} begun", *words, threads=1)
        if begun and not begun.get("core_hours"):
            yield f"| {name} | `{formulation}` | | none | |"
        elif begun and (ended := whole(bench, name, formulation)):
            left, estimate = ended["work"] - begun["work"], 3600 * begun["core_hours"]
            cells = f"{left:.0f} s | {estimate:.0f} s | {estimate / left:.2f}"
            yield f"| {name} | `{formulation}` | {cells} |"


if __name__ == "__main__":
    bench = Bench()
    bench.publish("stopping", stopping_rows)
    bench.publish("shards", shard_rows)
    bench.publish("estimates", estimate_rows)
