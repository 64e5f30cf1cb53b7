"""The ramp loss under two kernels, beside CPLEX or SCIP on the exported model.

program.py says how to run it.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product

from program import Bench, cell, finish, gap, proved, start

KERNELS = {"poly": ["--degree", 2, "--coef0", 1], "rbf": []}
SETS = [(n, f"n{n}d{d}B1") for d in (2, 5, 10) for n in (60, 100, 200, 500)] + [(500, "n500d2A1")]
LARGEST_FOR_CPLEX = 200


def by_peer(bench: Bench, peer: str, problem: list) -> dict:
    model = bench.folder / "model.mps"
    exported = finish(start("export", *problem, "-o", model, "--target", peer))
    limits = ["--time-limit", bench.seconds, "--threads", 2]
    return finish(start("solve", model, "--solver", peer, "--start", exported["start"], *limits))


def rows(bench: Bench) -> Iterator[str]:
    models = list(product(KERNELS, (1, 10)))
    yield "| Set | Peer |" + "".join(f" `{kernel}`, C = {c} | Peer's |" for kernel, c in models)
    yield "|---|---|" + "--:|--:|" * len(models)
    pairs = []
    for size, name in SETS:
        peer, cells = "cplex" if size <= LARGEST_FOR_CPLEX else "scip", []
        for kernel, c in models:
            problem = [bench.data / f"benchmark/{name}.csv", "-f", "svmip2", "-C", c]
            problem += ["--scale", "none", "--kernel", kernel, *KERNELS[kernel]]
            key = f"{name} {kernel} {c}"
            ours = bench.run(f"{key} svmip", "train", *problem, "--time-limit", bench.seconds)
            theirs = bench.kept(f"{key} {peer}", partial(by_peer, bench, peer, problem))
            cells += [cell(ours), cell(theirs)]
            pairs += [(ours, theirs)] if ours and theirs else []
        yield f"| {name} | {peer.upper()} | {' | '.join(cells)} |"
    missed = sum(proved(theirs) and not proved(ours) for ours, theirs in pairs)
    rest = [(ours, theirs) for ours, theirs in pairs if not proved(theirs)]
    yield (
        f"\nOf {len(pairs)} models, svmip proves {sum(proved(ours) for ours, _ in pairs)}, and the "
        f"peer {len(pairs) - len(rest)}. svmip misses {missed} of the peer's. It has "
        f"the smaller gap on {sum(gap(a) < gap(b) for a, b in rest)} of the other {len(rest)}."
    )


if __name__ == "__main__":
    Bench().publish("kernels", rows)
