"""Runs svmip's own search as a solver of a study, and gives its outliers as a partial solution.

usage: own_search.py DATA_FOLDER MODEL SOLUTION SECONDS
"""

import json
import re
import resource
import subprocess
import sys

folder, model, solution, seconds = sys.argv[1:]
data, formulation, c = re.fullmatch(r"(.+)_(.+)_C(.+)_bigm\.mps", model).groups()
train = ["svmip", "train", f"{folder}/{data}.csv", "-f", formulation, "-C", c, "--scale", "none"]
limits = ["--threads", "1", "--time-limit", seconds, "--json"]
found = json.loads(subprocess.run(train + limits, stdout=subprocess.PIPE, check=True).stdout)
record = {key: found[key] for key in ("status", "bound", "nodes")}
record["seconds"] = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
values = [(f"z_{i}", int(i in found["outliers"])) for i in range(1, found["examples"] + 1)]
with open(solution, "w") as file:
    json.dump({"format": "svmip-run", "partial": True, "values": values, **record}, file)
