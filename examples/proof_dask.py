"""Proves an optimum in shards on a Dask cluster, whose workers all reach one folder.

python proof_dask.py FOLDER [SCHEDULER]

With no scheduler's address, it starts a cluster on this machine.
"""

import sys
from pathlib import Path

from distributed import Client
from sklearn.datasets import make_classification

import svmip

SHARDS = 8


def prove(client: Client, folder: Path) -> svmip.Result:
    X, y = make_classification(
        300, 6, n_redundant=0, n_clusters_per_class=1, class_sep=0.6, random_state=0
    )

    def search(shard: str | None = None) -> svmip.Result:
        return svmip.train(X, y, formulation="svmip1", checkpoint=folder, shard=shard, threads=1)

    shards = [f"{k}/{SHARDS}" for k in range(1, SHARDS + 1)]
    client.gather(client.map(lambda shard: search(shard).status, shards, pure=False))
    return search()


if __name__ == "__main__":
    local = {"host": "127.0.0.1", "threads_per_worker": 1, "dashboard_address": None}
    with Client(sys.argv[2]) if len(sys.argv) > 2 else Client(**local) as cluster:
        result = prove(cluster, Path(sys.argv[1]).resolve())
    print(result.status, result.objective)
