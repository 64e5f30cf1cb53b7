#!/bin/sh
# Proves an optimum in shards under GNU parallel. The last call gathers them, and saves the rule.
#   SHARDS=16 sh proof-parallel.sh train data.csv -f svmip1 -o rule.json
# With a shared folder, parallel's --sshlogin and --workdir spread the shards over machines.
set -eu
shards=${SHARDS:-8}
# The last call also does what a shard that failed has left undone.
seq "$shards" | parallel --quote svmip "$@" --checkpoint proof --threads 1 --shard "{}/$shards" > /dev/null || true
svmip "$@" --checkpoint proof
